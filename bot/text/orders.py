"""This module puts orders, and changes to a server's list of them, into words."""

from collections.abc import Iterator

from bot.servers.order_list import OrderList, Task
from bot.tables.order import Order
from bot.tables.views import PlayerView, TableView
from bot.text.locales import N_, _
from bot.text.phrases import first_few
from bot.text.render_options import RenderOptions
from bot.text.titles import title, with_title

_STANDARD_WORDS = {
    # Translators: orders that one player gives another, on buttons. They are short, mild and bossy.
    "snacks": N_("Fetch the snacks!"),
    "bow": N_("Bow!"),
    "praise": N_("Praise me!"),
    "anthem": N_("Sing my anthem!"),
    "majesty": N_("Call me Your Majesty!"),
    "joke": N_("Tell a joke!"),
    "drink": N_("Drink!"),
    "toast": N_("Drink to my health!"),
}
_ROOM = 100
"""A task takes at most this many characters once it is escaped."""
_MOST_TOLD = 3


def task_label(task: Task, render: RenderOptions) -> str:
    if task.is_own or task.words not in _STANDARD_WORDS:
        return render.label(task.words)
    return _(_STANDARD_WORDS[task.words])


def task_text(task: Task, render: RenderOptions) -> str:
    """Quote a task inside a message. A drink's words are left out where they may not be shown."""
    if task.is_drink and not render.drinks:
        return _("an order for age-restricted channels")
    words = render.text(task.words, _ROOM) if task.is_own else task_label(task, render)
    return _("“{words}”").format(words=words)


def order_line(
    table: TableView, order: Order, render: RenderOptions, reader: PlayerView | None = None
) -> str:
    """Say who ordered whom to do what, with the titles that they had then."""
    assert order.task is not None
    by, to = table.player(order.by), table.player(order.to)
    giver, target = (
        render.name(player)
        if place is None
        else with_title(render.name(player), title(table.options, place, order.seats, render))
        for player, place in zip((by, to), order.places, strict=True)
    )
    # The target may have become the driver since, or the channel may have lost its age restriction.
    is_mild = order.task.is_drink and (to.driver or not render.drinks)
    task = task_text(Task("bow") if is_mild else order.task, render)
    if reader == to:
        return _("📣 **{giver} orders you: {task}**").format(giver=giver, task=task)
    if reader == by:
        return _("📣 You order {target}: {task}").format(target=target, task=task)
    return _("📣 {giver} orders {target}: **{task}**").format(giver=giver, target=target, task=task)


def list_changes(before: OrderList, after: OrderList, render: RenderOptions) -> Iterator[str]:
    """Describe a change to a server's list, for its log."""
    was, now = before.tasks(drinks=True), after.tasks(drinks=True)
    if added := [task_text(task, render) for task in now if task not in was]:
        yield _("added to the orders: {tasks}").format(tasks=first_few(added, _MOST_TOLD))
    if removed := [task_text(task, render) for task in was if task not in now]:
        yield _("removed from the orders: {tasks}").format(tasks=first_few(removed, _MOST_TOLD))
