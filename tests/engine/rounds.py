"""Build rounds for tests: from a few cards, or from a full deal played at random."""

from dataclasses import replace
from itertools import islice
from random import Random

from engine.cards import cards_in, hand_of, size, whole_ranks
from engine.dealing import Deal
from engine.events import Kind
from engine.match import deal_cards
from engine.moves import move_of, naming
from engine.options import Options
from engine.records import Record
from engine.round import apply, start
from engine.views import public_view, seat_view


def round_of(hands, moves=(), **options):
    return Record(hands=hands, moves=list(moves), options=options).round()


def full_deal(rng: Random, options: Options, seats: int) -> Deal:
    previous = tuple(rng.sample(range(seats), seats)) if rng.random() < 0.5 else ()
    return deal_cards(options, seats, previous[-1] if previous else rng.randrange(seats), previous, rng)


def random_move(rng, view):
    if view.debt and view.debt.kind is Kind.NAMED:
        return naming(rng.sample(view.public.board.rules.shapes.order, view.debt.cards))
    if view.debt:
        return view.payment(rng.sample(view.cards(), view.debt.cards))
    plays = list(islice(view.plays(), 200))
    passes = view.public.board.pile and (not plays or rng.random() < 0.2)
    return move_of(None if passes else rng.choice(plays))


def random_completion(rng, view):
    plays = view.plays_out_of_turn()
    return move_of(rng.choice(plays)) if plays and rng.random() < 0.6 else None


def next_move(rng, round_, choose, complete):
    public = public_view(round_)
    for seat in range(len(public.counts)) if round_.deal.options.complete_four else ():
        if move := complete(rng, seat_view(round_, seat, public)):
            return seat, move
    seat = rng.choice(round_.position.to_act())
    return seat, choose(rng, seat_view(round_, seat, public))


def play_out(rng, deal, choose=random_move, complete=random_completion):
    """The round as dealt and after each move, to its end."""
    rounds = [start(deal)]
    # A play takes at least one card, and at most a gift, a discard, a naming and a pass a seat follow it.
    for _ in range(108 * (len(deal.hands) + 4)):
        if rounds[-1].over:
            return rounds
        rounds.append(apply(rounds[-1], *next_move(rng, rounds[-1], choose, complete))[0])
    raise AssertionError("the round does not end")


def redealt(rng, round_, keeping):
    """The round with each secret that the seat `keeping` does not share replaced by another."""
    position = round_.position.copy()
    own = 0 if keeping is None else position.hands[keeping]
    purged = whole_ranks(
        card for event in round_.events if event.kind is Kind.NAMED for card in cards_in(event.cards)
    )
    cards = cards_in((position.unseen - own) & ~purged)
    rng.shuffle(cards)
    for seat, hand in enumerate(position.hands):
        if seat != keeping:
            position.hands[seat] = hand_of(cards.pop() for _ in range(size(hand)))
    transfers = [t if keeping in (t.giver, t.taker) else t._replace(cards=0) for t in round_.transfers]
    deal = replace(round_.deal, hands=tuple(position.hands))
    return replace(round_, deal=deal, position=position, moves=(), transfers=tuple(transfers))
