"""Choose cards: a button for each card, which reaches every legal play and every gift.

The selection travels in the buttons themselves, so it outlasts a restart and nothing is kept for it.
"""

from collections import Counter
from dataclasses import dataclass, replace

from bot.tables.views import HandView, TableView
from bot.text.cards import card_count, card_label
from bot.text.conditions import conditions
from bot.text.locales import _
from bot.text.move_refusals import explain_move
from bot.text.phrases import lines, small
from bot.text.render_options import RenderOptions
from cogs.core.components import (
    ROW_WIDTH,
    Colour,
    Component,
    Screen,
    Style,
    button,
    panel,
    row,
    rows,
    text,
)
from cogs.table_screens import table_ids
from cogs.table_screens.card_codes import cards_code
from cogs.table_screens.hand import heading, payment_button, play_button, to_beat
from cogs.table_screens.status import colour_of, narrator_for
from engine.cards import Card
from engine.legality import judge
from engine.moves import IllegalMove
from engine.plays import Face
from engine.views import SeatView

CARDS_A_PAGE = 20


@dataclass(frozen=True, slots=True)
class Choice:
    cards: tuple[Card, ...] = ()
    page: int = 0
    readings_page: int = 0

    def button(self, table: TableView, label: str, twin: str | int, style: Style = Style.GREY) -> Component:
        """A button that leads to this choice. `twin` tells apart two that lead to the same one."""
        code = cards_code(sorted(self.cards))
        return button(
            label,
            table_ids.choose(table.id, table.decision, code, self.page, self.readings_page, str(twin)),
            style,
        )


def picker_screen(view: HandView, seat: SeatView, choice: Choice, render: RenderOptions) -> Screen:
    table, narrator = view.table, narrator_for(view.table, render)
    cards = seat.cards()
    toggles = _toggles(table, cards, choice)[choice.page * CARDS_A_PAGE :][:CARDS_A_PAGE]
    finals, remark = _finals(view, seat, choice, render)
    next_page = replace(choice, page=_after(choice.page, len(cards), CARDS_A_PAGE))
    next_readings = replace(choice, readings_page=_after(choice.readings_page, len(finals), ROW_WIDTH))
    chosen = render.cards(sorted(choice.cards, key=cards.index))
    return panel(
        colour_of(view.table, Colour.TURN),
        text(lines(heading(view, seat, narrator), to_beat(seat, narrator), conditions(seat.public.board))),
        *rows(toggles),
        text(lines(chosen and f"## {chosen}", small(remark))),
        row(*finals[choice.readings_page * ROW_WIDTH :][:ROW_WIDTH]),
        row(
            button(_("Back"), table_ids.hand(table.id)),
            next_page.button(table, _("More cards"), "cards") if len(cards) > CARDS_A_PAGE else None,
            next_readings.button(table, _("Other readings"), "readings") if len(finals) > ROW_WIDTH else None,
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
        label = f"✓ {card_label(card)}" if picked else card_label(card)
        toggles.append(
            Choice(tuple(chosen), choice.page).button(
                table, label, index, Style.BLUE if picked else Style.GREY
            )
        )
    return toggles


def _finals(
    view: HandView, seat: SeatView, choice: Choice, render: RenderOptions
) -> tuple[list[Component], str]:
    """The buttons that would make a move of the chosen cards, or what is still wrong with them."""
    table = view.table
    if debt := seat.debt:
        if len(choice.cards) == debt.cards:
            return [payment_button(table, debt, seat.payment(choice.cards))], ""
        return [], _("Tap exactly {cards}.").format(cards=card_count(debt.cards))
    if not choice.cards:
        return [], _("Tap the cards to play. A green button appears once they make a legal play.")
    if plays := seat.readings(choice.cards):
        return [play_button(table, seat, play) for play in plays], ""
    try:
        judge(seat.public.board, seat.hand, [Face(card) for card in choice.cards])
    except IllegalMove as illegal:
        return [], explain_move(illegal, view, render)
    return [], ""
