"""This module chooses a day's rules and shuffles its deals, preferring deals in which good play matters."""

import hashlib
import hmac
import time
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple, TypeAlias

from bot.daily.computer_replies import RIVALS, SEAT, answer, asked
from bot.daily.scores import DEALS_A_DAY
from bot.servers.calendar import weekday
from bot.servers.settings import RuleSet, ServerSettings
from engine.dealing import Deal
from engine.match import deal_cards, separate_deals
from engine.moves import Move
from engine.options import Options
from engine.players.levels import COMPUTERS
from engine.round import apply, start
from engine.views import SeatView, seat_view

Style: TypeAlias = Callable[[SeatView], Move | None]

WEEK = ("president", "daifugo", "german", "tycoon", "american", "french", "federation")
"""These are the presets for each weekday, from Monday. The others play much the same in a single round."""
_SEATS = 4
_MOST_SHUFFLES = 5
_LINES = 4
_NOISE = 0.3
MOST_CPU_SECONDS = 1.5
"""Choosing one deal stops after this long, or rules with many wild cards would tie up a worker."""


class DayRules(NamedTuple):
    preset: str
    rules_name: str
    options: Options


def rules_for(settings: ServerSettings, day: int) -> DayRules:
    rule_set = settings.default if settings.daily_rules == "house" else RuleSet(preset=WEEK[weekday(day)])
    options = separate_deals(rule_set.options, min(_SEATS, rule_set.options.max_players), DEALS_A_DAY)
    return DayRules(rule_set.preset, rule_set.name, options)


def deal_for(secret: str, guild_id: int, day: int, options: Options, number: int) -> Deal:
    """Return one of a day's deals, shuffled from the server's secret. `number` counts them from 0."""
    return _where_play_matters(shuffles(secret, f"{guild_id} {day} {number}", options))


def shuffles(secret: str, label: str, options: Options) -> Iterator[Deal]:
    """Yield candidate deals. Each has its own seed, so that one deal's hands reveal nothing of another."""
    seats = options.max_players
    for attempt in range(_MOST_SHUFFLES):
        rng = Random(hmac.digest(secret.encode(), f"deal {label} {attempt}".encode(), hashlib.sha256))
        yield deal_cards(options, seats, rng.randrange(seats), (), rng)


def _where_play_matters(deals: Iterator[Deal]) -> Deal:
    """Choose the first deal in which trial plays reach all but one of the finishing places.

    If there is none, choose the deal in which they reach the most.
    """
    reached, until = {}, time.thread_time() + MOST_CPU_SECONDS
    for deal in deals:
        places, wanted = set[int](), len(deal.hands) - 1
        for line in range(_LINES):
            places.add(place_with(deal, noisy_player(Random(line))))
            if len(places) == wanted:
                return deal
            reached[deal] = len(places)
            if time.thread_time() >= until:
                return max(reached, key=reached.__getitem__)
    return max(reached, key=reached.__getitem__)


def noisy_player(rng: Random) -> Style:
    """Return a competent player who sometimes takes the second or third best move."""

    def choose(view: SeatView) -> Move | None:
        if not view.to_act or rng.random() >= _NOISE:
            return answer(view)
        best, *others = islice(COMPUTERS[RIVALS].analyse(view, rng), 3)
        return rng.choice(others or [best]).move

    return choose


def place_with(deal: Deal, style: Style) -> int:
    """Play a deal with the player's seat using this style, and return its finishing place, from 0."""
    round_ = start(deal)
    while SEAT not in round_.position.out:
        for seat in asked(round_.position):
            if move := (style if seat == SEAT else answer)(seat_view(round_, seat)):
                round_, _ = apply(round_, seat, move)
                break
    return round_.position.out.index(SEAT)
