"""What a round's result and the podium say."""

import io
import re

import pytest
from PIL import Image, ImageColor

from cogs.art.charts import line_chart
from tests.cogs.boards.test_boards import finish, match


def avatars(seen):
    return [part["media"]["url"] for part in seen.components if part["type"] == 11]


@pytest.mark.short_deals
async def test_the_result_lines_up_and_the_podium_appears_once(club):
    ann, ben, cy = members = await club.dealt("Ann", "Ben", "Cy", rounds=2)
    await finish(club, ann, ben, cy)
    assert "## Ann\nis President" in club.table
    assert "👑 `+2 → 2 pts` **Ann**\n👤 `+1 → 1 pt ` **Ben**\n🧹 ` 0 → 0 pts` **Cy**" in club.table
    assert "👤 Citizen · 🧹 Scumbag" in club.table
    assert len(avatars(club.table)) == 1
    await club.wait(15)
    await finish(club, *members)
    assert re.findall(r"pts` (.) \*\*(\w+)", club.table.text) == [("🟡", "Ann"), ("🟦", "Ben"), ("🔴", "Cy")]
    assert avatars(club.table) == avatars(club.public[0])
    assert "Ann wins!\nYour place: **2** of 3 · 2 points" in ben.hand
    assert "🥇" not in ben.hand
    assert "Only your order among people counts" not in club.table


@pytest.mark.short_deals
async def test_a_winner_who_gains_less_than_a_loser_is_told_why(club):
    ann, ben, cy = (club.member(name) for name in ("Ann", "Ben", "Cy"))
    await match(club, (ann, ben, cy))
    assert "beating a higher rating" not in club.table
    club.query("UPDATE skills SET mu = 60 WHERE person_id = 1")
    await match(club, (ann, cy, ben))
    gains = re.findall(r"` *(\S+) → +\d+` \w+", club.table.text.replace("−", "-"))
    assert int(gains[0]) < int(gains[1])
    assert "beating a higher rating" in club.table


def test_lines_with_equal_totals_can_all_be_seen():
    chart = Image.open(io.BytesIO(line_chart([{0: 0, 1: 2, 2: 4}] * 3)))
    drawn = {colour: count for count, colour in chart.getcolors(1 << 20)}
    assert all(drawn[ImageColor.getrgb(colour)] > 300 for colour in ("#fdcb58", "#55acee", "#e5394f"))
