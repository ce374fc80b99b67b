"""The buttons under a hand."""

from collections.abc import Sequence
from functools import cache

from bot.tables.states import Presence
from bot.tables.views import HandView, TableView
from bot.text.cards import cards_label, play_label
from bot.text.locales import _
from bot.text.narration import forecast
from bot.text.phrases import dotted
from cogs.core.components import (
    Component,
    Style,
    button,
    row,
)
from cogs.table_screens import table_ids
from cogs.table_screens.button_rows import fitted_rows
from cogs.table_screens.card_codes import move_code
from cogs.table_screens.offered_plays import MOST_OFFERS, offers
from cogs.table_screens.status import (
    has_forfeits,
)
from engine.events import piles_cleared
from engine.moves import PASS, Move, move_of
from engine.players.hints import Hint
from engine.plays import Play
from engine.position import Debt
from engine.views import SeatView

_MOST_ROWS = 4
_BIG_HAND = 15
"""A hand of this many cards gets one row more."""


def play_rows(
    table: TableView, seat: SeatView, asked: Sequence[Play], hint: Hint | None
) -> list[Component | None]:
    """The green buttons: the plays that were `asked` about, or else the usual offers, and any hinted one."""
    drawn = cache(lambda play: play_button(table, seat, play))
    most_rows = _MOST_ROWS + (seat.public.counts[seat.seat] >= _BIG_HAND)
    shown = list(asked[:MOST_OFFERS]) or offers(
        seat, fit=lambda plays: len(fitted_rows(map(drawn, plays))) <= most_rows
    )
    if hint and hint.play and hint.play not in shown:
        shown = [hint.play, *shown][:MOST_OFFERS]
    return [row(*buttons) for buttons in fitted_rows(map(drawn, shown))]


def move_button(table: TableView, label: str, move: Move, style: Style) -> Component:
    return button(label, table_ids.move(table.id, table.decision, move_code(move)), style)


def play_button(table: TableView, seat: SeatView, play: Play) -> Component:
    label = dotted(play_label(play), forecast(seat.foresee(play), seat.seat))
    return move_button(table, label, move_of(play), Style.GREEN)


def payment_button(table: TableView, debt: Debt, move: Move) -> Component:
    told = _("Discard {cards}") if debt.to is None else _("Give {cards}")
    return move_button(
        table, told.format(cards=cards_label(face.card for face in move.faces)), move, Style.BLUE
    )


def turn_buttons(view: HandView, seat: SeatView, can_play: bool, hint: Hint | None) -> list[Component | None]:
    table = view.table
    choose = button(_("Choose cards"), table_ids.choose(table.id, table.decision, "", 0, 0, "open"))
    ask = button(_("Hint"), table_ids.hint(table.id)) if table.hints else None
    if seat.debt:
        return [payment_button(table, seat.debt, hint.move if hint else seat.payment()), ask, choose]
    if seat.public.board.pile is None:
        return [ask, choose]
    if can_play:
        return [move_button(table, _("Pass"), PASS, Style.GREY), ask, choose]
    offer = button(_("Always pass when I cannot play"), table_ids.auto_pass(table.id, table.decision))
    return [move_button(table, _("Pass"), PASS, Style.BLUE), None if view.auto_pass else offer]


def waiting_buttons(view: HandView, seat: SeatView) -> list[Component | None]:
    table, board = view.table, seat.public.board
    if view.player.presence is Presence.AWAY or (table.paused and not table.held):
        label = _("I am back") if view.player.presence is Presence.AWAY else _("Carry on")
        return [button(label, table_ids.hand(table.id), Style.BLUE)]
    if not seat.hand or board.pile is None or board.locked_out >> seat.seat & 1:
        return []
    ahead = view.passing_ahead
    label = _("Stop passing") if ahead else _("Pass until the pile clears")
    pile = piles_cleared(seat.public.events)
    return [button(label, table_ids.pass_ahead(table.id, table.round_number, pile, int(not ahead)))]


def driver_button(view: HandView) -> Component | None:
    table, driver = view.table, view.player.driver
    label = _("✓ Designated driver") if driver else _("Designated driver")
    return button(label, table_ids.drive(table.id, int(not driver))) if has_forfeits(table) else None
