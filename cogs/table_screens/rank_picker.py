"""Naming ranks: a button for each, under the hand. The selection travels in the buttons themselves."""

from collections.abc import Sequence

from bot.tables.views import TableView
from bot.text.cards import rank_label
from bot.text.locales import _
from bot.text.phrases import dotted
from cogs.core.components import Component, Style, button, rows
from cogs.table_screens import table_ids
from cogs.table_screens.card_codes import cards_code
from engine.cards import Rank
from engine.events import Kind
from engine.views import SeatView


def ranks_owed(seat: SeatView) -> int:
    debt = seat.debt
    return debt.cards if debt and debt.kind is Kind.NAMED else 0


def can_choose(seat: SeatView, chosen: Sequence[Rank]) -> bool:
    known = set(chosen).intersection(seat.public.board.rules.shapes.order)
    return len(known) == len(chosen) <= ranks_owed(seat) != 0


def rank_rows(table: TableView, seat: SeatView, chosen: Sequence[Rank]) -> list[Component | None]:
    """Build a button for each rank that can be named. Picking one too many unpicks the earliest."""
    board, toggles = seat.public.board, []
    for rank in board.rules.shapes.order[:: -1 if board.reversed else 1]:
        after = [other for other in chosen if other != rank] if rank in chosen else [*chosen, rank]
        custom_id = table_ids.choose_ranks(table.id, table.decision, cards_code(after[-ranks_owed(seat) :]))
        toggles.append(button(rank_label(rank), custom_id, Style.BLUE if rank in chosen else Style.GREY))
    return [*rows(toggles)]


def unfinished_button(table: TableView, seat: SeatView, chosen: Sequence[Rank]) -> Component:
    """Build the disabled button that says how many more ranks the player must pick."""
    left = _("Tap {count} more").format(count=ranks_owed(seat) - len(chosen))
    return button(dotted(" ".join(map(rank_label, chosen)), left), table_ids.hand(table.id), disabled=True)
