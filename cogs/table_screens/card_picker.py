"""This module draws Choose cards, which has a button for each card and can make any legal move.

The selection is stored in the buttons' ids, so it outlasts a restart.
"""

from collections import Counter
from dataclasses import dataclass, replace

from bot.tables.views import HandView, TableView
from bot.text.cards import card_count, card_label, cards_label
from bot.text.locales import _
from bot.text.move_refusals import brief_reason
from bot.text.narration import Narrator
from bot.text.phrases import dotted, lines
from bot.text.render_options import RenderOptions
from bot.text.rules import conditions
from cogs.core.components import Component, Screen, Style, button, row, rows, text, unboxed
from cogs.core.fitted_rows import fitted_rows
from cogs.table_screens import table_ids
from cogs.table_screens.card_codes import cards_code
from cogs.table_screens.hand import heading, to_beat
from cogs.table_screens.hand_buttons import payment_button, play_button
from cogs.table_screens.status import narrator_for
from engine.cards import Card
from engine.legality import judge
from engine.moves import IllegalMove
from engine.plays import Face
from engine.views import SeatView

CARDS_A_PAGE = 20
_MOST_NAMED = 4


@dataclass(frozen=True, slots=True)
class Choice:
    cards: tuple[Card, ...] = ()
    page: int = 0
    readings_page: int = 0

    def button(self, table: TableView, label: str, twin: str | int, style: Style = Style.GREY) -> Component:
        """Build a button that leads to this selection. `twin` keeps the ids of two such buttons distinct."""
        code = cards_code(sorted(self.cards))
        return button(
            label,
            table_ids.choose(table.id, table.decision, code, self.page, self.readings_page, str(twin)),
            style,
        )


def picker_screen(view: HandView, seat: SeatView, choice: Choice, render: RenderOptions) -> Screen:
    """Draw the card picker. Its layout is the same for every selection, so no card moves under a finger."""
    table, narrator = view.table, narrator_for(view.table, render)
    cards = seat.cards()
    toggles = _toggles(table, cards, choice)[choice.page * CARDS_A_PAGE :][:CARDS_A_PAGE]
    confirms = fitted_rows(_confirm_buttons(table, seat, narrator, choice))
    next_page = replace(choice, page=_after(choice.page, len(cards), CARDS_A_PAGE))
    next_readings = replace(choice, readings_page=_after(choice.readings_page, len(confirms), 1))
    wording = lines(
        heading(view, seat, narrator), to_beat(seat, narrator), conditions(seat.public.board, render)
    )
    return unboxed(
        text(wording),
        *rows(toggles),
        confirms[choice.readings_page % len(confirms)],
        row(
            button(_("Back"), table_ids.hand(table.id)),
            next_page.button(table, _("More cards"), "cards") if len(cards) > CARDS_A_PAGE else None,
            next_readings.button(table, _("Other readings"), "readings") if len(confirms) > 1 else None,
        ),
    )


def _after(page: int, items: int, a_page: int) -> int:
    return page + 1 if (page + 1) * a_page < items else 0


def _toggles(table: TableView, cards: list[Card], choice: Choice) -> list[Component]:
    unmatched = Counter(choice.cards)
    toggles = []
    for index, card in enumerate(cards):
        chosen = list(choice.cards)
        if picked := unmatched[card] > 0:
            unmatched[card] -= 1
            chosen.remove(card)
        else:
            chosen.append(card)
        toggles.append(
            Choice(tuple(chosen), choice.page).button(
                table, card_label(card), index, Style.BLUE if picked else Style.GREY
            )
        )
    return toggles


def _confirm_buttons(table: TableView, seat: SeatView, narrator: Narrator, choice: Choice) -> list[Component]:
    """Build the buttons that play the chosen cards, or a disabled button that says what is wrong."""
    debt, board = seat.debt, seat.public.board
    if debt and len(choice.cards) == debt.cards:
        return [payment_button(table, seat.payment(choice.cards))]
    if not debt and choice.cards and (plays := seat.readings(choice.cards)):
        return [play_button(table, seat, narrator, play) for play in plays]
    reason = (
        _("Tap exactly {cards}").format(cards=card_count(debt.cards)) if debt else _("Tap the cards to play")
    )
    if choice.cards and not debt:
        try:
            judge(board, seat.hand, [Face(card) for card in choice.cards])
        except IllegalMove as illegal:
            reason = brief_reason(illegal, board)
    # A chosen card is marked only by colour, so this label also names the cards if there is room.
    named = cards_label(choice.cards) if len(choice.cards) <= _MOST_NAMED else card_count(len(choice.cards))
    return [choice.button(table, dotted(named, reason), "reason") | {"disabled": True}]
