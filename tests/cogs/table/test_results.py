"""What a round's result and the podium say."""

import io

import pytest
from PIL import Image, ImageColor

from cogs.art.charts import line_chart
from tests.cogs.boards.test_boards import match


def avatars(seen):
    return [part["media"]["url"] for part in seen.components if part["type"] == 11]


@pytest.mark.short_deals
async def test_the_result_lines_up_and_the_podium_appears_once(club, snapshot):
    ann, ben, cy = members = await club.dealt("Ann", "Ben", "Cy", rounds=2)
    await club.finish_in_order(ann, ben, cy)
    assert club.table.shows("Ann", "Ben", "Cy")
    assert [club.table, ben.hand] == snapshot
    assert len(avatars(club.table)) == 1
    await club.wait(15)
    await club.finish_in_order(*members)
    assert (club.table.standings, club.table.winner, ben.hand.winner) == (["Ann", "Ben", "Cy"], "Ann", "Ann")
    assert len(club.table.message.attachments) == 1
    assert [club.table, ben.hand] == snapshot


@pytest.mark.short_deals
async def test_a_winner_who_gains_less_than_a_loser_is_told_why(club, snapshot):
    ann, ben, cy = (club.member(name) for name in ("Ann", "Ben", "Cy"))
    await match(club, (ann, ben, cy))
    assert await ann.press_table("match_scores") == snapshot
    club.query("UPDATE skills SET mu = 60 WHERE person_id = 1")
    await match(club, (ann, cy, ben))
    gains = {name: club.table.view.awards.ratings[club.seat(name).number][1] for name in ("Ann", "Cy")}
    assert gains["Ann"] < gains["Cy"]
    assert await ann.press_table("match_scores") == snapshot


def test_lines_with_equal_totals_can_all_be_seen():
    chart = Image.open(io.BytesIO(line_chart([{0: 0, 1: 2, 2: 4}] * 3)))
    drawn = {colour: count for count, colour in chart.getcolors(1 << 20)}
    assert all(drawn[ImageColor.getrgb(colour)] > 300 for colour in ("#fdcb58", "#55acee", "#e5394f"))
