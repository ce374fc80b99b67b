"""This module draws orders and reactions: their buttons, their private screens and their lines."""

from collections.abc import Sequence

from bot.refusals import Reason, Refusal
from bot.servers.order_list import Task
from bot.tables.order import MOVES_ON_TABLE
from bot.tables.states import Phase, Presence, Reaction
from bot.tables.views import HandView, PlayerView, TableView
from bot.text.computers import ROBOT, computer_name
from bot.text.locales import _
from bot.text.orders import order_line, task_label
from bot.text.phrases import lines, small
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from cogs.core.components import Colour, Component, Screen, Style, button, panel, row, rows, text, unboxed
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button
from cogs.table_screens.status import has_forfeits

_FACES = {Reaction.LAUGH: "😂", Reaction.CLAP: "👏", Reaction.GASP: "😱", Reaction.GLOAT: "😈"}
_MOVES_IN_HAND = 2 * MOVES_ON_TABLE
_MOST_LINES = 4


def reaction_of(table: TableView, player: PlayerView) -> str:
    return next((_FACES[reaction] for number, reaction in table.reactions if number == player.number), "")


def watchers_reactions(table: TableView) -> str:
    """Show each reaction that watchers have made, once and with no name, so that a crowd takes no room."""
    faces = "".join(face for reaction, face in _FACES.items() if (None, reaction) in table.reactions)
    return faces and _("Crowd: {faces}").format(faces=faces)


def orders_on_table(table: TableView, render: RenderOptions) -> str:
    """Show the order whose turn it is. A result also shows those that the round's end left waiting."""
    unfinished = [o for o in table.orders if o.given_at < table.decision < o.shown_at + MOVES_ON_TABLE]
    if table.phase is Phase.PLAYING:
        unfinished = [order for order in unfinished if order.shown_at <= table.decision]
    return lines(*(small(order_line(table, order, render)) for order in unfinished[:_MOST_LINES]))


def orders_in_hand(view: HandView, render: RenderOptions) -> str:
    """Show a waiting player the latest orders at once. Any that they must obey come last, and are kept."""
    table = view.table
    recent = [
        order
        for order in table.orders
        if order.rounds_played == table.match.rounds_played
        and (table.decision < order.given_at + _MOVES_IN_HAND or _is_due(view, order.to, order.shown_at))
    ]
    recent.sort(key=lambda order: order.to == view.player.number)
    return lines(*(order_line(table, order, render, view.player) for order in recent[-_MOST_LINES:]))


def _is_due(view: HandView, target: int, shown_at: int) -> bool:
    return target == view.player.number and view.table.decision < shown_at + _MOVES_IN_HAND


def order_button(view: HandView) -> Component | None:
    offered = view.may_order and view.player.presence is Presence.HERE
    return button(_("Order"), table_ids.order(view.table.id)) if offered else None


def react_button(table: TableView) -> Component | None:
    return button(_("React"), table_ids.reactions(table.id)) if takes_reactions(table) else None


def takes_reactions(table: TableView) -> bool:
    in_play = table.phase in (Phase.PLAYING, Phase.BETWEEN) and not table.paused
    return in_play and table.teasing and not table.policy.is_practice


def reaction_row(view: HandView) -> Component | None:
    """Build a waiting hand's reactions. They are disabled until the player's last one has left the table."""
    if not takes_reactions(view.table) or view.player.presence is not Presence.HERE or view.player.is_removed:
        return None
    return row(
        *(
            button(
                face,
                table_ids.react(view.table.id, reaction),
                Style.BLUE if reaction is view.reaction else Style.GREY,
                disabled=view.reaction is not None,
            )
            for reaction, face in _FACES.items()
        )
    )


def reactions_screen(table: TableView, notice: str = "") -> Screen:
    """Draw the reactions on a message of their own, for someone who has no hand in front of them."""
    return unboxed(
        text(lines(notice, small(_("Tap a face to react. The table shows it with the next move.")))),
        row(*(button(face, table_ids.react_apart(table.id, reaction)) for reaction, face in _FACES.items())),
    )


def watcher_screen(table: TableView) -> Screen:
    """Draw the answer to My hand for someone who has no seat."""
    why = (
        _("You are not at this table.")
        if table.tournament_id
        else explain_refusal(Refusal(Reason.NOT_SEATED))
    )
    watching = reactions_screen(table, why)
    return unboxed(*watching.components, row(table_button(table_ids.join, table, Style.BLUE)))


def reacted_line(reaction: Reaction) -> str:
    return _("You reacted with {face}").format(face=_FACES[reaction])


def order_screen(
    table: TableView,
    targets: Sequence[PlayerView],
    target: PlayerView,
    tasks: Sequence[Task],
    render: RenderOptions,
    notice: str = "",
) -> Screen:
    """Draw the tasks that `target` can be given, and under them the other players who could be ordered."""
    played = table.match.rounds_played
    if has_forfeits(table) and not target.driver:
        about = _("You have one order a round. It counts as a forfeit.")
    else:
        about = _("You have one order a round.")
    question = _("What must {name} do?").format(name=render.name(target))
    others = [
        button(_name_label(other, render), table_ids.order_whom(table.id, other.number))
        for other in targets
        if other != target
    ]
    return panel(
        Colour.GOLD,
        text(lines(notice and f"⚠️ {notice}", f"### 📣 {question}", small(about))),
        *rows(
            button(task_label(task, render), table_ids.give_order(table.id, played, target.number, task.code))
            for task in tasks
        ),
        text(small(_("Or pick on someone else:")) if others else ""),
        *rows(others),
    )


def _name_label(player: PlayerView, render: RenderOptions) -> str:
    return (
        render.label(player.name, render.person("", player.number))
        if player.is_human
        else computer_name(player.nickname, ROBOT)  # A label cannot show one of our own emojis.
    )
