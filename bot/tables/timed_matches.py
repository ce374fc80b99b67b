"""This module runs a timed match's clock: it decides which time counts and which round is the last."""

import math
from dataclasses import replace

from bot.tables import turns
from bot.tables.match_length import HUMAN_SECONDS
from bot.tables.states import Phase
from bot.tables.table import Table
from bot.tables.waits import BETWEEN_SECONDS
from engine.cards import size

LEADERS_ALLOWANCE = 2
"""A leader's turns count for at most this multiple of the others' average, so stalling gains nothing."""
_ASSUMED_TURNS = 4
"""The average turn is estimated as if this many turns of typical length had been measured already."""
_PLAYED_BY_THE_END = 0.93
"""About this share of the dealt cards has been played when a round ends."""
_PROGRESS_EXPONENT = 1.25
"""This exponent corrects the estimate of a round's progress: its last cards take fewer turns than its first,
since fewer players are left to pass.
"""
_FEWEST_MEASURED = 0.6
"""This share of a round must be played before the length of a round is estimated from it."""


def advanced(before: Table, after: Table, now: float) -> Table:
    """Add the time since the last move to the match clock, and call the last round if it is due."""
    if not after.minutes or after.phase in (Phase.LOBBY, Phase.CLOSED):
        return after
    if (before.decision, before.paused) == (after.decision, after.paused):
        # Time is counted only when a turn ends, so that a leader cannot split theirs up with other presses.
        return after
    if before.phase is Phase.LOBBY or before.paused or after.resting:
        return resumed(after, now)
    seconds = max(min(now - before.clock.read_at, _most_counted(before)), 0)
    thinking = dict(before.clock.thinking)
    for player in turns.awaited(before):
        taken, total = thinking.get(player.number, (0, 0))
        thinking[player.number] = taken + (not _was_cut_short(before, after)), total + seconds
    clock = replace(before.clock, played=before.clock.played + seconds, thinking=thinking)
    table = resumed(replace(after, clock=clock), now)
    if table.phase is Phase.PLAYING and _is_last_round(table):
        return replace(table, last_round=True, clock=replace(table.clock, called=True))
    return table


def resumed(table: Table, now: float) -> Table:
    """Restart the match clock from now, without counting the time for which nobody could play."""
    if not table.minutes or table.phase is Phase.LOBBY:
        return table
    return replace(table, clock=replace(table.clock, read_at=now), ends_at=now + _seconds_left(table))


def _was_cut_short(before: Table, after: Table) -> bool:
    """Return whether a play out of turn cut the turn short. Its time counts, but not as a turn taken."""
    made = after.round.moves[len(before.sources) :] if after.round else ()
    return bool(made) and int(made[0].split()[0]) not in turns.running(before).position.to_act()


def _seconds_left(table: Table) -> float:
    return 60 * table.minutes - table.clock.played


def _most_counted(table: Table) -> float:
    if table.phase is Phase.BETWEEN:
        return BETWEEN_SECONDS
    totals, awaited = table.match.totals, {player.number for player in turns.awaited(table)}
    lead = max(totals[player.number] for player in table.dealt_in)
    if table.solo or all(totals[number] < lead for number in awaited):
        return table.turn_seconds
    others = [thought for number, thought in table.clock.thinking.items() if number not in awaited]
    seconds = _ASSUMED_TURNS * HUMAN_SECONDS + sum(total for _, total in others)
    usual = seconds / (_ASSUMED_TURNS + sum(taken for taken, _ in others))
    own = (table.clock.thinking.get(number, (0, 0)) for number in awaited)
    unused = min(LEADERS_ALLOWANCE * usual * (taken + 1) - total for taken, total in own)
    return min(max(unused, usual), table.turn_seconds)


def _is_last_round(table: Table) -> bool:
    """Return whether this round will end closer to the match's time limit than the next one would."""
    progress, left = _progress(table), _seconds_left(table)
    rounds = table.match.rounds_played + progress
    if rounds < _FEWEST_MEASURED:
        return left <= 0
    a_round = table.clock.played / rounds
    # Half a round is the fair margin. The margin is smaller early in a round, because the estimate is rougher
    # then and calling the last round cannot be undone.
    margin = progress**2 / 2
    return left < (1 - progress + margin) * a_round


def _progress(table: Table) -> float:
    """Estimate how much of the current round has been played, from 0 to 1."""
    round_ = turns.running(table)
    dealt, held = (sum(map(size, hands)) for hands in (round_.deal.hands, round_.position.hands))
    to_play = max(1 - (1 - held / dealt) / _PLAYED_BY_THE_END, 0)
    return 1 - math.pow(to_play, _PROGRESS_EXPONENT)
