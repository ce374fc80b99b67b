"""What holds in every round, checked on full deals across the variants and table sizes."""

import json
from itertools import islice, pairwise
from random import Random

import pytest

from engine.cards import CARD_NAMES, cards_in, hand_of, holds, parse_card, size
from engine.events import Kind
from engine.legality import can_answer, legal_plays
from engine.moves import PASS, IllegalMove, Verb, move_of, parse_move
from engine.players import easy
from engine.players.fouls import easy_avoids_fouls
from engine.records import Record, record_of
from engine.round import apply
from engine.views import public_view, seat_view
from tests.engine import referee_options
from tests.engine.answers import identity
from tests.engine.attempts import attempt
from tests.engine.rounds import full_deal, play_out, redealt
from tests.engine.variants import options_of, tables, variants

VARIANTS = variants(mixes=42)
# Beyond this many wilds, a full listing of a big hand's runs is too long to read.
MOST_WILDS_LISTED = 3
FACE_UP = (Kind.DISCARDED, Kind.NAMED, Kind.PURGED)


@pytest.fixture(scope="module", params=tables(VARIANTS), ids=lambda table: f"{table[0]} at {table[1]}")
def rounds(request):
    name, seats = request.param
    rng = Random(f"{name} {seats}")
    return play_out(rng, full_deal(rng, options_of(VARIANTS[name]), seats))


@pytest.fixture
def rng(rounds):
    return Random(sum(rounds[0].deal.hands[:2]))


def some_turns(rng, rounds, count):
    """Rounds at which a seat is to play or pass."""
    turns = [round_ for round_ in rounds if not round_.over and not round_.position.debts]
    return rng.sample(turns, min(count, len(turns)))


def is_listable(position, hand):
    shapes = position.rules.shapes
    return not shapes.runs or size(hand & shapes.wilds) <= MOST_WILDS_LISTED


def accepted(round_, move):
    """The move as it is recorded, or None if it is refused."""
    try:
        return apply(round_, round_.position.turn, move)[0].moves[-1].partition(" ")[2]
    except IllegalMove:
        return None


def test_cards_are_conserved_and_the_round_ends(rounds):
    deal = rounds[0].deal
    seats = len(deal.hands)
    deck = hand_of(map(parse_card, referee_options.whole_deck(deal.options, seats)))
    assert rounds[0].position.unseen == deck
    assert holds(deck, [card for hand in rounds[0].position.hands for card in cards_in(hand)])
    face_down = deck - sum(rounds[0].position.hands)
    assert size(face_down) == (size(deck) % seats if deal.options.even_deal else 0)
    for before, after in pairwise(rounds):
        held, events = before.position.hands, after.events[len(before.events) :]
        shown = sum(
            event.play.cards if event.play else event.cards
            for event in events
            if event.kind is not Kind.NAMED
        )
        fallen = [event.seat for event in events if event.rule == "capital_fall"]
        gifts = [gift.cards for gift in after.transfers[len(before.transfers) :] if gift.taker in fallen]
        purged = [event.cards for event in events if event.kind is Kind.PURGED and event.seat in fallen]
        face_down += sum(held[seat] for seat in fallen) + sum(gifts) - sum(purged)
        assert min(after.position.hands) >= 0
        assert sum(after.position.hands) + face_down == after.position.unseen
        assert after.position.unseen + shown == before.position.unseen
    assert sorted(rounds[-1].position.out) == list(range(len(deal.hands)))


def test_listed_moves_are_accepted_and_no_others(rng, rounds):
    for round_ in some_turns(rng, rounds, 6):
        position = round_.position
        hand = position.hands[position.turn]
        if not is_listable(position, hand):
            continue
        plays = list(legal_plays(position, hand, every=True))
        listed = {identity(play.text) for play in plays} | ({"pass"} if position.pile else set())
        assert len(set(plays)) == len(plays)
        assert set(legal_plays(position, hand)) <= set(plays)
        assert bool(accepted(round_, PASS)) == bool(position.pile)
        for play in rng.sample(plays, min(len(plays), 12)):
            assert accepted(round_, parse_move(play.text)) == play.text
        leads = [play.text for play in islice(position.rules.shapes.leads(hand, True), 300)]
        for _ in range(8):
            text = attempt(rng, [CARD_NAMES[card] for card in cards_in(hand)], leads)
            made = accepted(round_, parse_move(text))
            assert made is None or identity(made) in listed


def test_collapsed_listing_answers_exactly_when_the_full_one_does(rng, rounds):
    for round_ in some_turns(rng, rounds, 15):
        position = round_.position
        for hand in position.hands:
            if is_listable(position, hand):
                assert can_answer(position, hand) == any(legal_plays(position, hand, every=True))


def test_record_replays_exactly(rounds):
    assert Record.parse(json.dumps(record_of(rounds[-1]))).round() == rounds[-1]


def test_apply_leaves_its_input_untouched(rng, rounds):
    for index in rng.sample(range(len(rounds) - 1), min(8, len(rounds) - 1)):
        before, after = rounds[index : index + 2]
        position = before.position.copy()
        seat, _, text = after.moves[-1].partition(" ")
        assert apply(before, int(seat), parse_move(text))[0] == after
        with pytest.raises(IllegalMove):
            apply(before, int(seat), parse_move("3C 3C 3C"))
        assert before.position == position


def test_redealing_unseen_cards_changes_no_view(rng, rounds):
    for round_ in [rounds[0], *rng.sample(rounds, 4)]:
        assert public_view(redealt(rng, round_, None)) == public_view(round_)
        assert not any(event.cards for event in round_.events if event.kind not in FACE_UP)
        seat = rng.randrange(len(round_.deal.hands))
        assert seat_view(redealt(rng, round_, seat), seat) == seat_view(round_, seat)
    # Nor may what a move sets off depend on the other hands.
    for round_ in some_turns(rng, rounds, 4):
        seat = round_.position.turn
        view = seat_view(round_, seat)
        play = next(view.plays(), None)
        after, events = apply(round_, seat, move_of(play))
        assert public_view(apply(redealt(rng, round_, seat), seat, move_of(play))[0]) == public_view(after)
        assert play is None or view.foresee(play) == list(events[1:])


def easy_rank(position, text):
    """The definition of `easy` as a sort key, worked out from a play's text."""
    order = [referee_options.RANKS[rank] for rank in position.rules.options.order]
    order = [*(order[::-1] if position.reversed else order), "JK"]
    cards, ranks = identity(text)
    return "JK" in text or "=" in text, min(map(order.index, ranks)), -len(cards)


def test_easy_follows_its_definition(rng, rounds):
    owing = [round_ for round_ in rounds if round_.position.debts]
    for round_ in [*owing, *some_turns(rng, rounds, 20)]:
        view = seat_view(round_, round_.position.turn)
        move, board = easy.choose(view), view.public.board
        apply(round_, view.seat, move)
        if easy_avoids_fouls(board.rules):
            continue  # Its exception is in test_regional_players.py.
        if view.debt and move.verb is not Verb.NAME:
            assert [face.card for face in move.faces] == view.cards()[: view.debt.cards]
        elif not view.debt and is_listable(board, view.hand):
            best = min((easy_rank(board, play.text) for play in view.plays(every=True)), default=None)
            assert best == (None if move == PASS else easy_rank(board, str(move)))
