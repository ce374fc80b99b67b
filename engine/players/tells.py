"""What a planning player's choices give away: each is a tell for or against their holding a card.

After a change here, or to how `normal` plays, run `python -m tools.train_tells` again.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from engine.cards import CARDS, JOKER, JOKER_RANK, Card, rank_of, suit_of
from engine.players.learned import read_weights
from engine.players.planning import planner
from engine.plays import Play, suits_in
from engine.rulebook import Rulebook

WEIGHTS_FILE = "tells.json"

_SWEEPER = JOKER_RANK + 1
_GRADES = _SWEEPER + 1
"""A card's strength, or that it clears the pile."""
_PASSED, _WENT_OVER, _LED_OVER, _ANSWERED_WITH, _LED_WITH, _ANSWERED_UNDER, _LED_UNDER = _CHOICES = range(7)
_SHAPES = 4
_HAND_SIZES = (3, 7)
_TRIBUTES = len(_CHOICES) * _SHAPES * (len(_HAND_SIZES) + 1)
TELLS = (_TRIBUTES + 4) * _GRADES
_FITTINGS = 8


@cache
def weights() -> list[float]:
    return read_weights(WEIGHTS_FILE)


def of_move(
    rules: Rulebook, flipped: bool, pile: Play | None, locked: bool, play: Play | None, held: int
) -> Iterator[tuple[Card, int]]:
    """The tell about each card that a move bears on. `play` is None for a pass; `held` is the hand's size."""
    strengths, asked = rules.strengths[flipped], pile or play
    assert asked is not None
    shape = _SHAPES - 1 if asked.is_run else min(asked.size, _SHAPES - 1) - 1
    stage = sum(held > cards for cards in _HAND_SIZES)
    floor = strengths[pile.weakest[flipped]] if pile else -1
    played = strengths[play.weakest[flipped]] if play else None
    locked_to = suits_in(pile.suits) if pile and locked else None
    for card in CARDS:
        strength = strengths[rank_of(card)]
        off_suit = locked_to is not None and card != JOKER and suit_of(card) not in locked_to
        if strength <= floor or off_suit:
            continue
        if played is None:
            choice = _PASSED
        else:
            answer = (
                _WENT_OVER if strength < played else _ANSWERED_UNDER if strength > played else _ANSWERED_WITH
            )
            choice = answer + (pile is None)
        kind = (choice * _SHAPES + shape) * (len(_HAND_SIZES) + 1) + stage
        yield card, kind * _GRADES + _grade(rules, flipped, card)


def of_tribute(rules: Rulebook, cards: int, paid: bool) -> Iterator[tuple[Card, int]]:
    """The tell about each card for a seat that paid, or took, a tribute of so many cards."""
    kind = _TRIBUTES + 2 * paid + (cards > 1)
    return ((card, kind * _GRADES + _grade(rules, False, card)) for card in CARDS)


def of_exchange(tells: Iterable[int]) -> Iterator[int]:
    """Those that hold however a seat plays."""
    return (tell for tell in tells if tell >= _TRIBUTES * _GRADES)


def odds(tells: Iterable[int]) -> float:
    return math.exp(sum(map(weights().__getitem__, tells)))


def chances(table: Sequence[Sequence[float]], rooms: Sequence[int]) -> list[list[float]]:
    """From each card's odds for each hand, its chance of being there, such that every hand comes out full."""
    scales = [float(room) for room in rooms]
    rows: list[list[float]] = []
    for _ in range(_FITTINGS):
        rows = [[odd * scale for odd, scale in zip(row, scales, strict=True)] for row in table]
        rows = [[odd / total for odd in row] for row, total in zip(rows, map(sum, rows), strict=True)]
        filled = map(sum, zip(*rows, strict=True))
        scales = [
            room and scale * room / got for scale, room, got in zip(scales, rooms, filled, strict=False)
        ]
    return rows


def _grade(rules: Rulebook, flipped: bool, card: Card) -> int:
    rank = rank_of(card)
    if planner(rules).takes_lead(rank):
        return _SWEEPER
    strengths = rules.strengths[flipped]
    return strengths[rank] + JOKER_RANK - strengths[JOKER_RANK]  # A short deck lacks the lowest grades.
