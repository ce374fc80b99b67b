"""This module offers the self-test the largest leaderboard, stats, history and replay."""

import json
from functools import partial

from bot.boards import boards, history
from bot.boards.boards import RATING, Cursor, Page, Standing, Stats
from bot.boards.history import HistoryPage, PastMatch, PastPlayer, PastRound
from bot.boards.results import Career
from bot.tables import turns
from bot.tournaments.store import Trophies
from cogs.boards.history import history_screen
from cogs.boards.leaderboard_screens import STANDARD_BOARDS, BoardView, board_screen
from cogs.boards.replay_screen import ReplayView, replay_screen
from cogs.boards.stats_screen import StatsView, achievements_screen, stats_screen
from cogs.core.samples import NAMES, PRESET, RULES_NAME, SOME_TIME, Samples, sample_match
from engine.options import MOST_SEATS
from engine.records import Record, record_of


def samples() -> Samples:
    *rows, own = (Standing(n + 1, n + 1, NAMES[n], 9999 - n, 9999) for n in range(boards.PAGE + 1))
    keys = {board: board for board in STANDARD_BOARDS}
    board = BoardView(RATING, 99, 99, keys, Page(rows, has_before=True, has_after=True), Cursor(), own)
    career = Career(rounds=9999 * MOST_SEATS, places=[9999] * MOST_SEATS, streak=99, best_streak=99)
    stats = StatsView(
        NAMES[0], Stats(career, own, 99, own, 9999, []), Trophies(99, 99, 99, 999), True, None, 1, True
    )
    players = [PastPlayer(seat, NAMES[seat], 0, seat) for seat in range(MOST_SEATS)]
    matches = [
        PastMatch(n + 1, 0, 0, SOME_TIME, PRESET, RULES_NAME, 99, NAMES[0], None, False, False)
        for n in range(history.PAGE)
    ]
    page = HistoryPage(matches, {match.id: players for match in matches}, 9, 1)
    record = json.dumps(record_of(turns.running(sample_match().playing)))
    steps = list(Record.parse(record).rounds())
    return {
        "leaderboard": partial(board_screen, board),
        "stats": partial(stats_screen, stats),
        "achievements": partial(achievements_screen, stats),
        "history": partial(history_screen, page, True, moderator=True),
        "replay": partial(
            replay_screen, ReplayView(matches[0], PastRound(1, record, players), steps, 1, True)
        ),
    }
