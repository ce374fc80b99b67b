"""The private tutorial. Its state is all in its buttons, so it blocks no channel and outlasts a restart."""

from bot.tables.views import HandView
from cogs.delivery.call import Call
from cogs.delivery.hand_message import DrawHand
from cogs.lessons import FIRST_DAIFUGO_LESSON, LESSONS
from cogs.locales import _
from cogs.screens.codes import read_cards_code, read_move_code
from cogs.screens.hand import hand_screen
from cogs.screens.kit import Screen
from cogs.screens.picker import Choice, picker_screen
from cogs.screens.tutorial import chapter_end_screen, lesson_screen
from cogs.topic import Topic, pressed
from cogs.words.look import Look


class Tutorial(Topic):
    @pressed
    async def lesson(self, call: Call, number: int) -> None:
        await self._show(call, number, hand_screen)

    @pressed
    async def lesson_move(self, call: Call, _table: int, number: int, code: str) -> None:
        if f"0 {read_move_code(code)}" != LESSONS[number].wanted:
            notice = _("You could do that in a real game. Here, make the move in bold above.")
            await self._show(call, number, lambda view, look: hand_screen(view, look, notice))
        elif number + 1 in (FIRST_DAIFUGO_LESSON, len(LESSONS)):
            await call.show(lambda look: chapter_end_screen(number + 1))
        else:
            await self.lesson(call, number + 1)

    @pressed
    async def lesson_choose(
        self, call: Call, _table: int, number: int, code: str, page: int, readings: int, _twin: str
    ) -> None:
        def draw(view: HandView, look: Look) -> Screen:
            assert view.seat is not None
            return picker_screen(view, view.seat, Choice(tuple(read_cards_code(code)), page, readings), look)

        await self._show(call, number, draw)

    async def _show(self, call: Call, number: int, draw: DrawHand) -> None:
        as_text = (await self.store.people.preferences(call.user_id)).text_cards
        view = LESSONS[number].view(number, call.name)
        await call.show(lambda look: lesson_screen(number, draw(view, look.in_text() if as_text else look)))
