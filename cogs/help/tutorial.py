"""This module runs the private tutorial. Its state is in its buttons' ids, so it outlasts a restart."""

from bot.tables.views import HandView
from bot.text.locales import _
from bot.text.phrases import lines, small
from bot.text.render_options import RenderOptions
from cogs.core import common_replies
from cogs.core.cog import BaseCog, pressed
from cogs.core.components import Colour, Screen, button, controls_in, panel, row, text
from cogs.core.context import Context
from cogs.delivery.hand_message import DrawHand
from cogs.help import ids
from cogs.help.cog import command_button
from cogs.help.lessons import FIRST_DAIFUGO_LESSON, LESSONS
from cogs.table_screens import table_ids
from cogs.table_screens.card_codes import read_cards_code, read_move_code
from cogs.table_screens.card_picker import Choice, picker_screen
from cogs.table_screens.hand import hand_screen

_IN_LESSONS = {table_ids.move.name: ids.lesson_move.name, table_ids.choose.name: ids.lesson_choose.name}


def lesson_screen(number: int, hand: Screen) -> Screen:
    progress = _("Tutorial, step {number} of {steps}").format(number=number + 1, steps=len(LESSONS))
    _redirect(hand, number)
    return Screen(
        panel(Colour.GOLD, text(lines(small(progress), f"🎓 {_(LESSONS[number].told)}"))).components
        + hand.components
    )


def _redirect(hand: Screen, number: int) -> None:
    """Rewrite the ids of a hand's buttons so that the tutorial handles them, since there is no table."""
    for control in controls_in(hand.components):
        name, _colon, values = control["custom_id"].partition(":")
        twin = _IN_LESSONS.get(name)
        control["custom_id"] = f"{twin}:{values}" if twin else ids.lesson(number)


def chapter_end_screen(number: int) -> Screen:
    """Draw the screen that ends a chapter of the tutorial. `number` is the next lesson's."""
    start = command_button("start", _("Open a table"))
    if number == FIRST_DAIFUGO_LESSON:
        wording = lines("## 👑 " + _("You are the President!"), _("That is the whole game."))
        return panel(
            Colour.GOLD, text(wording), row(start), row(button(_("Learn Daifugo too"), ids.lesson(number)))
        )
    runs = _("Daifugo also has runs, such as 4♠ 5♠ 6♠, and the joker can stand in for any card.")
    how = small(_("`/president start rules:daifugo` plays it."))
    return panel(Colour.GOLD, text(lines("## 🎓 " + _("You are ready"), runs, how)), row(start))


class Tutorial(BaseCog):
    @pressed(ids.lesson)
    async def lesson(self, ctx: Context, number: int) -> None:
        await self._show(ctx, number, hand_screen)

    @pressed(ids.lesson_move)
    async def lesson_move(self, ctx: Context, _table: int, number: int, code: str) -> None:
        if f"0 {read_move_code(code)}" != LESSONS[number].wanted:
            notice = _("You could do that in a real game. Here, make the move in bold above.")
            await self._show(ctx, number, lambda view, render: hand_screen(view, render, notice))
        elif number + 1 in (FIRST_DAIFUGO_LESSON, len(LESSONS)):
            await ctx.show(lambda render: chapter_end_screen(number + 1))
        else:
            await self.lesson(ctx, number + 1)

    @pressed(ids.lesson_choose)
    async def lesson_choose(
        self, ctx: Context, _table: int, number: int, code: str, page: int, readings: int, _twin: str
    ) -> None:
        def draw(view: HandView, render: RenderOptions) -> Screen:
            assert view.seat is not None
            return picker_screen(
                view, view.seat, Choice(tuple(read_cards_code(code)), page, readings), render
            )

        await self._show(ctx, number, draw)

    async def _show(self, ctx: Context, number: int, draw: DrawHand) -> None:
        view = LESSONS[number].view(number, ctx.name)
        await common_replies.show_cards(self, ctx, lambda render: lesson_screen(number, draw(view, render)))
