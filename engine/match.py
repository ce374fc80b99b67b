"""A match is a run of rounds. This module seats its players, deals each round and keeps the totals.

Players are numbers that the caller chooses. A player keeps their number from round to round, while their seat
may change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random

from engine.cards import JOKER_RANK, ONE, Card, Hand, cards_in, rank_of
from engine.dealing import Deal
from engine.options import Options
from engine.scoring import points_by_place

ROUNDS_APART = {
    "exchange": "off",
    "reseat": False,
    "capital_fall": False,
    "gekokujo": False,
    "decree_limit": 0,
}
"""Under these options, nothing carries over from one round to the next."""


@dataclass(frozen=True, slots=True)
class Match:
    """This is the state of a match between its rounds."""

    options: Options
    seating: tuple[int, ...] = ()
    """These are the players of the current round, by seat."""
    order: tuple[int, ...] = ()
    """These are the players in last round's finishing order. It is empty until a round has ended."""
    totals: Mapping[int, int] = field(default_factory=dict)
    """These are the points of each player so far."""
    rounds_played: int = 0

    @property
    def over(self) -> bool:
        """Say whether someone has reached the target, or the last round has been played."""
        target, rounds = self.options.target_points, self.options.rounds
        reached = bool(target) and any(self.totals[player] >= target for player in self.order)
        return reached or 0 < rounds <= self.rounds_played

    @property
    def moves_seats(self) -> bool:
        """Say whether players sit in their finishing order after each round."""
        return self.options.reseat

    def standings(self) -> list[int]:
        """List the players from the highest total down. A tie goes to the better place in the last round."""
        return sorted(self.order or self.seating, key=lambda player: -self.totals[player])


Draw = tuple[tuple[int, Card], ...]
"""This is one draw for dealer. It holds each seat that drew, with its card."""


def separate_deals(options: Options, seats: int, rounds: int) -> Options:
    """Return options under which rounds stand alone, and a place scores a point for each seat behind it."""
    scored = {"points": tuple(reversed(range(seats))), "rounds": rounds, "target_points": 0}
    return options.changed({"max_players": seats, **scored, **ROUNDS_APART})


def seat_players(match: Match, players: Sequence[int]) -> Match:
    """Seat `players` for the next round.

    The places of those who left close up. A newcomer enters in the middle of the order, on the lowest total.
    """
    stayers = [player for player in match.order if player in players]
    newcomers = [player for player in players if player not in stayers]
    lowest = min((match.totals[player] for player in stayers), default=0)
    totals = {player: match.totals[player] if player in stayers else lowest for player in players}
    middle = (len(stayers) + 1) // 2
    order = (*stayers[:middle], *newcomers, *stayers[middle:]) if stayers else ()
    if order and match.options.reseat:
        seating = order
    else:
        seating = (*(player for player in match.seating if player in stayers), *newcomers)
    return replace(match, seating=seating, order=order, totals=totals)


def draw_for_dealer(options: Options, seats: int, rng: Random) -> tuple[Draw, ...]:
    """Let every seat draw a card, and let those tied for the highest rank draw again until one is left."""
    order = (*options.order, JOKER_RANK)
    deck = cards_in(options.deck(seats))
    draws: list[Draw] = []
    drawing = list(range(seats))
    while len(drawing) > 1:
        draw = tuple(zip(drawing, rng.sample(deck, len(drawing)), strict=True))
        highest = max((rank_of(card) for _, card in draw), key=order.index)
        drawing = [seat for seat, card in draw if rank_of(card) == highest]
        draws.append(draw)
    return tuple(draws)


@lru_cache(maxsize=16)
def _card_by_card(deck: Hand) -> list[Hand]:
    return [ONE[card] for card in cards_in(deck)]


def deal_cards(options: Options, seats: int, dealer: int, previous: tuple[int, ...], rng: Random) -> Deal:
    """Shuffle the deck and deal it, starting at the dealer's left."""
    deck = _card_by_card(options.deck(seats)).copy()
    rng.shuffle(deck)
    if options.even_deal:
        del deck[len(deck) - len(deck) % seats :]
    hands = tuple(sum(deck[(seat - dealer - 1) % seats :: seats]) for seat in range(seats))
    return Deal(options, hands, dealer, previous)


def next_deal(match: Match, rng: Random, options: Options | None = None) -> tuple[Deal, tuple[Draw, ...]]:
    """Deal the next round of a seated match, and return the deal with any draws for dealer.

    Only a first round has draws. Pass `options` if a decree changes the rules for this round.
    """
    options = options or match.options
    seats = len(match.seating)
    previous = tuple(match.seating.index(player) for player in match.order)
    if previous:
        return deal_cards(options, seats, previous[-1], previous, rng), ()
    draws = draw_for_dealer(options, seats, rng)
    order = (*options.order, JOKER_RANK)
    dealer, _ = max(draws[-1], key=lambda drawn: order.index(rank_of(drawn[1])))
    return deal_cards(options, seats, dealer, (), rng), draws


def score_round(match: Match, finish: Sequence[int]) -> Match:
    """Return the match after a round that ended with its seats in the order `finish`."""
    order = tuple(match.seating[seat] for seat in finish)
    points = points_by_place(match.options, len(order))
    totals = {player: match.totals[player] + won for player, won in zip(order, points, strict=True)}
    return replace(match, order=order, totals=totals, rounds_played=match.rounds_played + 1)
