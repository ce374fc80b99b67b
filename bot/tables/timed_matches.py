"""A timed match: which time counts, and when the last round is called."""

import math
from dataclasses import replace

from bot.tables import turns
from bot.tables.match_length import HUMAN_SECONDS
from bot.tables.states import Phase
from bot.tables.table import Table
from bot.tables.waits import BETWEEN_SECONDS
from engine.cards import size

LEADERS_ALLOWANCE = 2
"""Stalling would guard a lead, so a leader's average turn counts for at most this many of the others'."""
_ASSUMED_TURNS = 4
"""The usual turn weighs as much as this many measured ones."""
_PLAYED_BY_THE_END = 0.93
"""The share of the cards that a round uses up."""
_QUICKENING = 1.25
"""The last cards of a round take fewer turns than the first, since fewer players are left to pass."""
_FEWEST_MEASURED = 0.6
"""How much of a round must be played before it says anything of the pace."""


def advanced(before: Table, after: Table, now: float) -> Table:
    """The table after a change, with the time since the last move counted."""
    if not after.minutes or after.phase in (Phase.LOBBY, Phase.CLOSED):
        return after
    if (before.decision, before.paused) == (after.decision, after.paused):
        return after  # A turn is counted whole, or a leader could split it up with other presses.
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
    """The clock goes on from now, with what it had left: nobody could play since it was last read."""
    if not table.minutes or table.phase is Phase.LOBBY:
        return table
    return replace(table, clock=replace(table.clock, read_at=now), ends_at=now + _seconds_left(table))


def _was_cut_short(before: Table, after: Table) -> bool:
    """Whether someone played out of turn. The time still counts, but whoever was thinking had no turn."""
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
    """Whether this round will end nearer to the time than the next one would."""
    progress, left = _progress(table), _seconds_left(table)
    rounds = table.match.rounds_played + progress
    if rounds < _FEWEST_MEASURED:
        return left <= 0
    a_round = table.clock.played / rounds
    # Half a round is the fair margin. A call is never taken back, so an early one must be surer.
    margin = progress**2 / 2
    return left < (1 - progress + margin) * a_round


def _progress(table: Table) -> float:
    """How much of the running round has been played, from 0 to 1."""
    round_ = turns.running(table)
    dealt, held = (sum(map(size, hands)) for hands in (round_.deal.hands, round_.position.hands))
    to_play = max(1 - (1 - held / dealt) / _PLAYED_BY_THE_END, 0)
    return 1 - math.pow(to_play, _QUICKENING)
