"""This module lets a round's winner choose a decree, and puts it in force at the next deal."""

from dataclasses import replace
from random import Random

from bot.refusals import Reason, Refusal
from bot.tables.decree import Decree
from bot.tables.states import Phase
from bot.tables.table import Player, Table
from engine.decrees import DECREEABLE, changes_made, evades, powers_beyond, ready_decrees
from engine.options import Options
from engine.rules import FORFEIT_RULES
from engine.scoring import points_by_place

_COMPUTER_DECREE_CHANCE = 1 / 3


def next_president(table: Table) -> Player | None:
    """Return the player who may make a decree for the next round, which is known as soon as they go out."""
    options, match = table.options, table.match
    if table.winner is None or not options.decree_limit or table.phase is Phase.CLOSED:
        return None
    if not table.policy.allows_decrees:
        return None
    if table.phase is Phase.PLAYING:
        total = match.totals[table.winner] + points_by_place(options, len(match.seating))[0]
        if table.last_round or table.round_number == options.rounds or 0 < options.target_points <= total:
            return None
    return table.player(table.winner)


def allowed(table: Table) -> list[str]:
    return [key for key in DECREEABLE if key not in table.rights.forbidden]


def is_awaited(table: Table) -> bool:
    """Return whether the next deal must wait because the new President has the decree menu open."""
    president = next_president(table)
    return table.decreeing and president is not None and president.is_present


def require_president(table: Table, person_id: int, round_number: int) -> Player:
    president = next_president(table)
    if round_number != table.round_number or president is None:
        raise Refusal(Reason.NO_DECREE_NOW)
    if table.member(person_id).number != president.number:
        raise Refusal(Reason.NOT_PRESIDENT)
    return president


def chosen_so_far(table: Table) -> Decree:
    """Return the decree that the new President has chosen so far."""
    assert table.winner is not None
    return table.next_decree or Decree(table.winner, table.options)


def set_menu(table: Table, person_id: int, round_number: int, is_open: bool) -> Table:
    require_president(table, person_id, round_number)
    return replace(table, decreeing=is_open)


def choose(table: Table, person_id: int, round_number: int, options: Options, proclamation: str) -> Table:
    """Replace the President's chosen decree.

    It needs no confirming: whatever stands at the deal takes effect.
    """
    decree = Decree(require_president(table, person_id, round_number).number, options, proclamation)
    changed = options.differences(table.options)
    invented = powers_beyond(options, table.options)
    has_own_words = proclamation or any(power.name for power in invented)
    if not changed.keys() <= set(allowed(table)) or (has_own_words and not table.rights.proclamations):
        raise Refusal(Reason.DECREE_FORBIDDEN)
    if any(evades(power, table.rights.forbidden) for power in invented):
        raise Refusal(Reason.DECREE_FORBIDDEN)
    count = changes_made(table.options, options) + bool(proclamation)
    if count > table.options.decree_limit:
        raise Refusal(Reason.TOO_MANY_DECREES, table.options.decree_limit)
    return replace(table, next_decree=decree if count else None, decreeing=True)


def enact(table: Table, rng: Random) -> Table:
    """End the old decree at a deal, and put the new President's decree in force."""
    president, decree = next_president(table), table.next_decree
    if table.phase is Phase.PLAYING:
        # The same round is being dealt again, so its decree stays in force.
        return replace(table, winner=None, next_decree=None, decreeing=False)
    if president is None or (president.person and not president.is_member):
        decree = None
    elif president.person is None and rng.random() < _COMPUTER_DECREE_CHANCE:
        # A computer never hands out forfeits that the table has not chosen to play for.
        ready = list(ready_decrees(table.options, (*table.rights.forbidden, *FORFEIT_RULES)).values())
        decree = Decree(president.number, table.options.changed(rng.choice(ready))) if ready else None
    last = decree or table.last_decree
    return replace(table, decree=decree, last_decree=last, next_decree=None, decreeing=False, winner=None)
