"""This module carries a finished match's seats and titles into a new match, whose totals start at zero."""

from dataclasses import replace

from bot.tables.states import Reign
from bot.tables.table import PeckingOrder, Table


def _numbers(table: Table) -> dict[int, int]:
    """Map each player, as a `PeckingOrder` gives them, to their number at this table."""
    computers = (player.number for player in table.players if player.person is None)
    humans = {player.person.id: player.number for player in table.players if player.person}
    return humans | {-count: number for count, number in enumerate(computers, 1)}


def pecking_order(table: Table) -> PeckingOrder:
    """Return the seats and the finishing order of a closed table's last round."""
    known_as = {number: key for key, number in _numbers(table).items()}
    match, reign = table.match, table.reign
    seating, order = (tuple(known_as[number] for number in each) for each in (match.seating, match.order))
    return PeckingOrder(seating, order, reign.rounds if reign and reign.player == match.order[0] else None)


def with_titles(table: Table) -> Table:
    """Give a lobby's players the seats and titles that they had, so that the first deal has tribute.

    The places of those who are not back close up, and newcomers enter in the middle, as at any later deal. A
    title is not kept against newcomers alone.
    """
    if not (earlier := table.plays_on_from):
        return table
    numbers = _numbers(table)
    seating, order = (
        tuple(numbers[key] for key in keys if key in numbers) for keys in (earlier.seating, earlier.order)
    )
    if len(order) < 2:
        return table
    totals = dict.fromkeys(order, 0)
    first, last = numbers.get(earlier.order[0]), numbers.get(earlier.order[-1])
    return replace(
        table,
        match=replace(table.match, seating=seating, order=order, totals=totals),
        reign=None if first is None else Reign(first, earlier.reign),
        came_first=first,
        came_last=last,
    )
