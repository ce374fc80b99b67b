"""The tutorial: a lesson's words above the real hand."""

from collections.abc import Iterable

from bot.tables.views import HandView
from bot.text.locales import _
from bot.text.phrases import lines, small
from bot.text.rules import card_order_lines
from cogs.core.components import Colour, Component, Screen, Style, button, panel, row, text
from cogs.help import ids
from cogs.help.lessons import FIRST_DAIFUGO_LESSON, LESSONS
from cogs.table_screens import table_ids

_IN_LESSONS = {table_ids.move.name: ids.lesson_move.name, table_ids.choose.name: ids.lesson_choose.name}


def lesson_screen(number: int, view: HandView, hand: Screen) -> Screen:
    lesson, round_ = LESSONS[number], view.table.round
    assert round_ is not None
    order = card_order_lines(view.table.options, round_.board.reversed) if lesson.shows_order else ""
    progress = _("Tutorial, step {number} of {steps}").format(number=number + 1, steps=len(LESSONS))
    _redirect(hand.components, number)
    return Screen(
        panel(Colour.GOLD, text(lines(small(progress), f"🎓 {_(lesson.told)}", order))).components
        + hand.components
    )


def _redirect(components: Iterable[Component], number: int) -> None:
    """Send the hand's presses to the tutorial, since there is no table."""
    for component in components:
        if custom_id := component.get("custom_id"):
            name, _colon, values = custom_id.partition(":")
            twin = _IN_LESSONS.get(name)
            component["custom_id"] = f"{twin}:{values}" if twin else ids.lesson(number)
        _redirect(component.get("components", ()), number)
        if accessory := component.get("accessory"):
            _redirect([accessory], number)


def chapter_end_screen(number: int) -> Screen:
    """What follows the last lesson before `number`."""
    start = _("`/president start` opens a table, and `computers:3` seats three opponents.")
    if number == FIRST_DAIFUGO_LESSON:
        told = lines("## 👑 " + _("You are the President!"), _("That is the whole game."), start)
        onward = button(_("Learn Daifugo too"), ids.lesson(number), Style.BLUE)
        return panel(Colour.GOLD, text(told), row(onward))
    runs = _("Daifugo also has runs, such as 4♠ 5♠ 6♠, and the joker can stand in for any card.")
    return panel(
        Colour.GOLD,
        text(lines("## 🎓 " + _("You are ready"), runs, start, _("Add `rules:daifugo` to play it."))),
    )
