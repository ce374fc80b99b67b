"""These functions of `import engine` start, deal, view and score a match."""

from random import Random
from typing import NamedTuple

from engine.match import Match, next_deal, score_round, seat_players
from engine.options import FEWEST_SEATS, PRESETS, Options, preset_key
from engine.round import Round, start
from engine.scoring import points_by_seat
from engine.views import SeatView, seat_view


class Result(NamedTuple):
    """A result says how a round ended."""

    finish: list[int]
    """These are the seats in finishing order, best first."""
    points: list[int]
    """These are the points that each seat scored, by seat."""


def new_match(rules: str | Options = "president", players: int = 4, **changes: object) -> Match:
    """Start a match between players numbered from 0, who take the seats of the same numbers.

    `rules` is a preset's key or an `Options`, and each keyword changes one option, as in
    `new_match("daifugo", players=5, rounds=3)`. Anything that cannot be played raises `ValueError`.
    """
    if isinstance(rules, str):
        if preset_key(rules) not in PRESETS:
            raise ValueError(f"rules must be one of {', '.join(PRESETS)}")
        rules = PRESETS[preset_key(rules)]
    options = rules.changed(changes)
    if players not in range(FEWEST_SEATS, options.max_players + 1):
        raise ValueError(f"players must be a number from {FEWEST_SEATS} to {options.max_players}")
    return seat_players(Match(options), range(players))


def deal(match: Match, rng: Random) -> Round:
    """Shuffle with `rng` and deal the next round of a match. Any tribute has been paid when it returns."""
    dealt, _ = next_deal(match, rng)
    return start(dealt)


def view(round_: Round, seat: int | None) -> SeatView:
    """Return what one seat may know of a round. It raises `ValueError` if the table has no such seat."""
    if seat is None or seat not in range(len(round_.hands)):
        raise ValueError(f"seat must be a number from 0 to {len(round_.hands) - 1}")
    return seat_view(round_, seat)


def result(round_: Round) -> Result:
    """Return the finishing order and the points of a round, or raise `ValueError` if it is not over."""
    if not round_.over:
        raise ValueError("the round is not over")
    finish = list(round_.position.out)
    return Result(finish, points_by_seat(round_.deal.options, finish))


def score(match: Match, round_: Round) -> Match:
    """Return the match with a finished round added to its totals, and its players seated for the next."""
    return seat_players(score_round(match, result(round_).finish), match.seating)
