"""On the daily deal's screens a medal takes a score, and a tie is named."""

import re

import pytest

from bot.daily.scores import FIRST_RATING, DailyBoard, DailyStanding
from bot.text.render_options import RenderOptions
from cogs.daily.screens import rank_line, standing_lines
from tests.cogs.daily.helpers import play_day, tiny_day

MEDAL = re.compile("[🥇🥈🥉🏅]")


@pytest.mark.parametrize(
    ("board", "nothing"), [(DailyBoard.DAY, 0), (DailyBoard.WEEK, 0), (DailyBoard.RATING, FIRST_RATING)]
)
def test_a_board_gives_no_medal_for_nothing(board, nothing):
    rows = [DailyStanding(1, 1, "Ann", nothing + 1, 2), DailyStanding(2, 2, "Ben", nothing, 2)]
    assert [MEDAL.findall(line) for line in standing_lines(board, rows, RenderOptions())] == [["🥇"], []]


@pytest.mark.parametrize(
    ("rank", "score", "among", "medals"), [(1, 0, 3, []), (1, 5, 1, []), (2, 5, 3, ["🥈"]), (4, 5, 9, [])]
)
def test_a_result_has_a_medal_only_for_a_top_score_among_others(rank, score, among, medals):
    assert MEDAL.findall(rank_line(DailyStanding(rank, 1, "Ann", score, among))) == medals


async def test_a_result_says_when_its_rank_is_shared(club):
    await tiny_day(club)
    ann, ben = club.member("Ann"), club.member("Ben")
    assert not (await play_day(ann)).given.result.standing.is_shared
    standing = (await play_day(ben)).given.result.standing
    assert (standing.rank, standing.is_shared) == (1, True)
    scored = standing._replace(score=1)
    assert rank_line(scored) != rank_line(scored._replace(is_shared=False))
