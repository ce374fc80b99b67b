"""This module offers the self-test the daily deal's largest screens."""

from functools import partial

from bot.daily.scores import DailyBoard, DailyStanding
from bot.daily.views import PAGE, BoardPage, Heading, Invitation
from cogs.core.samples import NAMES, PRESET, RULES_NAME, SOME_TIME, Samples
from cogs.daily.screens import board_screen, invitation_screen, post_screen

_DAY = SOME_TIME // (24 * 60 * 60)


def samples() -> Samples:
    *rows, own = (DailyStanding(n + 1, n + 1, NAMES[n], 99 - n, 9999) for n in range(PAGE + 1))
    heading = Heading(_DAY, PRESET, RULES_NAME)
    return {
        "daily deal": partial(invitation_screen, Invitation(heading, SOME_TIME, 999, 9999, 1, False, None)),
        "daily board": partial(board_screen, BoardPage(DailyBoard.DAY, _DAY, _DAY, 1, rows, True, own, 9)),
        "daily post": partial(post_screen, heading, rows[:3]),
    }
