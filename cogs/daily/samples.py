"""This module offers the self-test the daily deal's largest screens."""

from functools import partial
from random import Random

from bot.daily.computer_replies import SEAT
from bot.daily.scores import DEALS_A_DAY, DailyBoard, DailyStanding, Entry
from bot.daily.views import PAGE, PAR, BoardPage, Comparison, Heading, Invitation, Result, Rival
from bot.servers.calendar import Day
from bot.servers.settings import ServerSettings
from bot.tables import rounds, turns
from bot.tables.states import Phase
from cogs.core.samples import NAMES, PRESET, RULES_NAME, SOME_TIME, Samples, SampleServer, lobby
from cogs.daily.comparison_screen import HANDS, comparison_screen
from cogs.daily.screens import board_screen, invitation_screen, post_screen, result_screen, shared_screen
from cogs.daily.settings import settings_screen
from engine.players import easy

_DAY = SOME_TIME // (24 * 60 * 60)
_SEATS = 4


def _comparison() -> Comparison:
    """Have computers play a deal, and compare that with the play of a full menu of rivals."""
    table = rounds.deal(lobby(_SEATS), Random(1))
    steps = [turns.running(table)]
    while steps[-1].position.hands[SEAT]:
        seat = steps[-1].position.to_act()[0]
        table = turns.computer_move(table, seat, easy.choose(turns.computer_view(table, seat)))
        if table.phase is not Phase.PLAYING:
            break
        steps.append(turns.running(table))
    rivals = [Rival(PAR + number, name, 9) for number, name in enumerate(NAMES)]
    return Comparison(_DAY, 1, rivals[1].person_id, 0, rivals, rivals[-1], 0, steps, steps[-1].moves)


def samples() -> Samples:
    *rows, own = (DailyStanding(n + 1, n + 1, NAMES[n], 99 - n, 9999) for n in range(PAGE + 1))
    heading = Heading(_DAY, PRESET, RULES_NAME)
    entry = Entry(_DAY, _SEATS, (0,) * DEALS_A_DAY, (1,) * DEALS_A_DAY, ended=True, finished=True)
    result = Result(heading, Day(_DAY, SOME_TIME), entry, 1, own, 999, 9999, 99, entry)
    comparison = _comparison()
    return {
        "daily deal": partial(invitation_screen, Invitation(heading, SOME_TIME, 999, 9999, 1, False, None)),
        "daily board": partial(board_screen, BoardPage(DailyBoard.DAY, _DAY, _DAY, 1, rows, True, own, 9)),
        "daily post": partial(post_screen, heading, rows[:3]),
        "daily result": partial(result_screen, result),
        "shared daily result": partial(shared_screen, result),
        "daily comparison": partial(comparison_screen, comparison, 2),
        "daily hands": partial(comparison_screen, comparison, HANDS),
        "daily settings": lambda render: settings_screen(SampleServer(), ServerSettings(), SOME_TIME),
    }
