"""This module offers the self-test the largest help pages."""

from bot.tables.view_builders import table_view
from cogs.core.samples import NAMES, Samples, sample_match
from cogs.help.cog import MoreView, commands_screen, more_screen
from cogs.help.lessons import FIRST_DAIFUGO_LESSON, LESSONS
from cogs.help.tutorial import lesson_screen
from cogs.help.welcome import welcome_screen
from cogs.table_screens.hand import hand_screen


def samples() -> Samples:
    more, number = MoreView(table_view(sample_match().playing), 1, True, set()), FIRST_DAIFUGO_LESSON
    hand = LESSONS[number].view(number, NAMES[0])
    return {
        "welcome": lambda render: welcome_screen(),
        "commands": lambda render: commands_screen(has_bot=True),
        "More menu": lambda render: more_screen(more),
        "tutorial": lambda render: lesson_screen(number, hand_screen(hand, render)),
    }
