"""This module decides what a table is waiting for, for how long, and what happens when the time is up."""

from collections.abc import Hashable
from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from bot.durations import DAY
from bot.tables import decrees, orders, rounds, stopping, time_banks, turns
from bot.tables.states import Ending, Phase
from bot.tables.table import Table

LOBBY_SECONDS = 30 * 60
IDLE_SECONDS = 5 * 60
PAUSE_SECONDS = DAY
BETWEEN_SECONDS = 15
DECREE_SECONDS = 90


class Awaiting(Enum):
    DEAL = auto()
    TURN = auto()
    SOLO_PRESS = auto()
    """The table waits for its only human to move or press Next round, with no turn limit."""
    NEXT_ROUND = auto()
    RETURN = auto()


class Wait(NamedTuple):
    """This describes what a table is waiting for, and for how long.

    Its timer keeps running for as long as `awaiting` and `subject` stay the same.
    """

    awaiting: Awaiting
    seconds: float
    subject: Hashable = None


def wait_of(table: Table) -> Wait | None:
    if table.phase is Phase.CLOSED or table.tournament.held or table.policy.is_practice:
        return None
    if table.phase is Phase.LOBBY:
        seconds = max(LOBBY_SECONDS, 2 * table.turn_seconds) if table.resting else IDLE_SECONDS
        return Wait(Awaiting.DEAL, seconds, (table.players, table.options))
    if table.paused:
        expires = table.policy.waits_for_absent  # A tournament's table lasts as long as its stage.
        return Wait(Awaiting.RETURN, max(PAUSE_SECONDS, 2 * table.turn_seconds)) if expires else None
    if table.solo:
        return Wait(Awaiting.SOLO_PRESS, IDLE_SECONDS, table.decision)
    if table.phase is Phase.BETWEEN:
        return Wait(Awaiting.NEXT_ROUND, _result_seconds(table), table.round_number)
    if table.tournament.earned_seconds and (players := turns.awaited(table)):
        return Wait(Awaiting.TURN, max(time_banks.turn_seconds(table, p) for p in players), table.decision)
    return Wait(Awaiting.TURN, table.turn_seconds, table.decision)


def _result_seconds(table: Table) -> int:
    if table.is_slow and table.present:
        return table.turn_seconds
    return DECREE_SECONDS if decrees.is_awaited(table) else BETWEEN_SECONDS


def timed(before: Table, after: Table, now: float) -> Table:
    """Record when a changed table began its current wait, and charge a finished turn to the time banks."""
    old = wait_of(before)
    if (
        before.tournament.earned_seconds
        and old
        and before.waiting_since
        and after.decision != before.decision
    ):
        after = time_banks.charged(after, turns.awaited(before), min(now - before.waiting_since, old.seconds))
    new = wait_of(after)
    runs_on = old and new and (old.awaiting, old.subject) == (new.awaiting, new.subject)
    return after if runs_on and after.waiting_since is not None else replace(after, waiting_since=now)


def can_be_replaced(table: Table) -> bool:
    """Return whether this table is so idle that a new table may replace it in its channel."""
    if not table.policy.waits_for_absent:
        return False
    return table.paused or (table.phase is Phase.LOBBY and table.resting and table.solo)


def time_up(table: Table, wait: Wait, rng: Random) -> Table:
    match wait.awaiting:
        case Awaiting.DEAL if not table.resting:
            return paused(table)
        case Awaiting.DEAL | Awaiting.RETURN:
            return stopping.abandon(table, Ending.EXPIRED)
        case Awaiting.NEXT_ROUND:
            return rounds.deal(table, rng)
        case Awaiting.SOLO_PRESS:
            return paused(table)
        case Awaiting.TURN:
            return turns.time_out(table)


def without_waiting(table: Table, rng: Random) -> Table:
    """Take the step that needs no waiting.

    That is to deal if all are ready, to finish a round that only computers are in, or to make instant passes.
    """
    if table.paused:
        return table
    if table.phase is Phase.BETWEEN and rounds.all_ready(table):
        return rounds.deal(table, rng)
    if table.phase is Phase.PLAYING and turns.only_computers_left(table):
        return turns.play_out(table)
    if table.phase is Phase.PLAYING and table.instant_passes:
        return orders.held_back(turns.with_forced_passes(table), table.decision)
    return table


def paused(table: Table) -> Table:
    return replace(table, resting=True)
