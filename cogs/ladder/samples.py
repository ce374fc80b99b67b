"""This module offers the self-test the ladder's largest screens."""

from functools import partial

from bot.tables.ladder import Climb, Climber, RungRecord
from cogs.core.samples import NAMES, Samples
from cogs.ladder.screens import PAGE, BoardPage, board_screen, ladder_screen
from engine.players.rungs import RUNGS


def samples() -> Samples:
    top = len(RUNGS)
    *rows, own = (Climber(n + 1, n + 1, NAMES[n], top - n // 2, 99 + n) for n in range(PAGE + 1))
    return {
        "ladder": partial(ladder_screen, Climb((RungRecord(99, 99),) * top, playing=1), top),
        "ladder board": partial(board_screen, BoardPage(1, rows, True, own)),
    }
