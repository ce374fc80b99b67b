"""This module decides who may order whom, and records an order.

An order changes no decision and no wait, so it leaves every clock and every button as it was.
"""

from dataclasses import replace

from bot.refusals import Reason, Refusal
from bot.servers.order_list import Task
from bot.tables.order import MOVES_ON_TABLE, Order
from bot.tables.states import Phase
from bot.tables.table import Player, Table


def may_be_teased(table: Table, player: Player) -> bool:
    return table.teasing and (player.person is None or player.person.preferences.teasing)


def require_teasing(table: Table, person_id: int) -> None:
    """Refuse unless this person, who need not have a seat, may put an order or a reaction on the table."""
    if not table.teasing:
        raise Refusal(Reason.NO_TEASING)
    if person_id in table.removed + table.barred:
        raise Refusal(Reason.REMOVED)
    if table.phase not in (Phase.PLAYING, Phase.BETWEEN) or table.paused or table.policy.is_practice:
        raise Refusal(Reason.NOT_IN_PLAY)


def targets(table: Table, person_id: int) -> list[Player]:
    """Return those whom a person may order now, highest first, or refuse if there is nobody."""
    require_teasing(table, person_id)
    player = table.member(person_id)
    if any(order.by == player.number for order in current(table)):
        raise Refusal(Reason.ALREADY_ORDERED)
    below = [
        other
        for other in map(table.player, _below(table, player.number))
        if may_be_teased(table, other) and (other.is_member or not other.person)
    ]
    if not below:
        raise Refusal(Reason.NOBODY_TO_ORDER)
    return below


def may_order(table: Table, player: Player) -> bool:
    try:
        return bool(player.person and targets(table, player.person.id))
    except Refusal:
        return False


def give(table: Table, person_id: int, to: int, task: Task, rounds_played: int) -> Table:
    """Give an order that was offered after `rounds_played` rounds. It may count as a forfeit."""
    target = next((player for player in targets(table, person_id) if player.number == to), None)
    if target is None or rounds_played != table.match.rounds_played or (task.is_drink and target.driver):
        raise Refusal(Reason.ORDER_OUTDATED)
    by, earlier = table.member(person_id).number, current(table)
    earned = _earned_places(table)
    places = earned if by in earned else {number: at for at, number in enumerate(table.match.order)} | earned
    order = Order(
        by,
        to,
        task,
        places=(places[by], places.get(to)),
        seats=len(table.match.seating),
        rounds_played=rounds_played,
        given_at=table.decision,
        shown_at=max([table.decision + 1, *(each.shown_at + MOVES_ON_TABLE for each in earlier)]),
        is_forfeit=bool(table.round and table.round.position.rules.forfeits and not target.driver),
    )
    table = table.with_player(to, forfeits=target.forfeits + order.is_forfeit)
    return replace(table, orders=(*table.orders, order))


def current(table: Table) -> tuple[Order, ...]:
    """Return the orders that have been given since the last result."""
    return tuple(order for order in table.orders if order.rounds_played == table.match.rounds_played)


def visible(table: Table) -> tuple[Order, ...]:
    """Return the orders that screens may show. One goes if its target opts out or its giver is removed."""
    return tuple(
        order
        for order in table.orders
        if order.task
        and may_be_teased(table, table.player(order.to))
        and not table.is_removed(table.player(order.by))
    )


def held_back(table: Table, since: int) -> Table:
    """Keep the moves made at once since a decision from using up an order's time on the table."""
    if not table.orders or table.decision == since:
        return table
    unseen = table.decision - since
    return replace(table, orders=tuple(replace(o, shown_at=o.shown_at + unseen) for o in table.orders))


def unshown_forfeits(table: Table, player: Player) -> int:
    """Count the forfeits that a player was ordered since the last move, which are shown with the next."""
    return sum(o.is_forfeit for o in table.orders if (o.to, o.given_at) == (player.number, table.decision))


def without_person(table: Table, number: int) -> Table:
    """Erase what a forgotten player ordered or was ordered. Each order still counts as its giver's one."""
    erased = (replace(o, task=None) if number in (o.by, o.to) else o for o in table.orders)
    return replace(table, orders=tuple(erased))


def _earned_places(table: Table) -> dict[int, int]:
    """Return the new place of each player who is out of the round in play, or was sent to its bottom."""
    if table.phase is not Phase.PLAYING or table.round is None:
        return {}
    position, seating = table.round.position, table.match.seating
    fallen = enumerate(position.demoted, len(seating) - len(position.demoted))
    return {seating[seat]: place for place, seat in (*enumerate(position.out), *fallen)}


def _below(table: Table, number: int) -> list[int]:
    """Return the players whom one outranks. Those who hold cards rank between the out and the fallen."""
    earned = _earned_places(table)
    if number not in (*earned, *table.match.order):
        return []
    ranked = [other for other in table.match.order or table.match.seating if other not in earned]
    for other, place in earned.items():
        ranked.insert(place, other)
    return ranked[ranked.index(number) + 1 :]
