"""Boards, seasons and stats, against figures worked out by hand.

Under Plackett-Luce (mu 25, sigma 25/3, beta 25/6, tau 25/300), with rating = 1000 + 20 (mu - 3 sigma),
two new players leave a round as mu 27.635 and 22.365 with sigma 8.066, which rate 1069 and 963.
"""

import io
import re

import discord
import pytest
from PIL import Image

from bot.boards.results import ACHIEVEMENTS
from bot.boards.scores import rebuild_boards
from bot.text.boards import ACHIEVEMENT_TEXTS

BOARDS = """SELECT guild_id, season, name, person_id, score, rounds FROM scores JOIN boards ON id = board_id
            ORDER BY 1, 2, 3, 4"""
ROUNDS = """SELECT people.name, rounds FROM scores JOIN boards ON boards.id = board_id
            JOIN people ON people.id = person_id WHERE boards.guild_id = ?1 AND season = ?2
            AND boards.name IN (?3, (SELECT name FROM boards WHERE id = ?3))"""
DERIVED = [BOARDS, "SELECT * FROM skills", "SELECT * FROM careers", "SELECT * FROM rating_history"]


async def finish(club, *order):
    """Play the round so that members go out in this order: all but the next one pass whenever they may."""
    while not {"Next round", "Rematch"} & set(club.table.labels):
        runner = next(member for member in order if "You are out" not in member.hand)
        member = next(member for member in order if "Your turn" in member.hand)
        hand, leading = member.hand, "Pass" not in member.hand.labels
        await member.press(hand.plays[0] if leading or (member is runner and hand.plays) else "Pass")


async def match(club, *orders):
    """A match in which each round ends in the given order."""
    await club.dealt(*orders[0], rounds=len(orders))
    for order in orders:
        await finish(club, *order)
        await club.wait(15)


async def rows(member, board=None, season=None):
    """A board as (rank, name, score, rounds)."""
    seen = await member.slash("leaderboard")
    if season:
        seen = await member.pick("Season", season)
    if board:
        seen = await member.pick("Board", board)
    key, period = (
        next(option["value"] for option in seen.menus[menu]["options"] if option["default"])
        for menu in ("Board", "Season")
    )
    rounds = dict(member.club.query(ROUNDS, member.club.guild.id, period, key))
    found = re.findall(r"` *(\d+)\. +([^\s`]+)[^`]*` \**(\w+)", seen.text)
    return [(int(rank), name, score, rounds[name]) for rank, score, name in found if name in rounds]


async def assert_rebuild_changes_nothing(club):
    before = [club.query(sql) for sql in DERIVED]
    async with club.env.bot.get_cog("Boards").store.database.transaction() as writer:
        for (guild_id,) in club.query("SELECT DISTINCT guild_id FROM matches"):
            await rebuild_boards(writer, guild_id)
    assert [club.query(sql) for sql in DERIVED] == before


@pytest.fixture
def three(club):
    return [club.member(name) for name in ("Ann", "Ben", "Cy")]


@pytest.mark.short_deals
async def test_every_board_after_two_matches(club, three):
    ann, ben, cy = three
    await match(club, (ann, ben, cy), (ben, ann, cy), (ann, cy, ben))
    await match(club, (ben, cy, ann))

    assert sorted(await rows(cy, "Presidencies")) == [
        (1, "Ann", "2", 4),
        (1, "Ben", "2", 4),
        (3, "Cy", "0", 4),
    ]
    assert sorted(await rows(ann, "Match wins")) == [(1, "Ann", "1", 4), (1, "Ben", "1", 4)]
    assert sorted(await rows(ann, "Points (2 and 1)")) == [
        (1, "Ann", "5", 4),
        (1, "Ben", "5", 4),
        (3, "Cy", "2", 4),
    ]
    assert sorted(await rows(ann, "Hall of shame")) == [
        (1, "Cy", "2", 4),
        (2, "Ann", "1", 4),
        (2, "Ben", "1", 4),
    ]
    assert (await rows(ann))[-1][1] == "Cy"

    stats = await cy.slash("stats", member=ann.actor)
    assert "Rounds: **4** · won **2** · last **1**" in stats
    assert "Tournaments" not in stats
    charts = [(stats, *stats.message.attachments)]
    details = await cy.press("Details")
    assert "Winning streak: **0** · best **1**" in details
    assert "Finishing places: #1 ×2, #2 ×1, #3 ×1." in details
    assert "🏅 **Inauguration**" in details
    for page, chart in (*charts, (details, *details.message.attachments)):
        assert chart.description.replace("\N{NO-BREAK SPACE}", " ") in page
    assert Image.open(io.BytesIO(club.env.backend.cdn.get(chart.url))).size == (720, 400)
    assert (await cy.press("Back")).text == stats.text
    await assert_rebuild_changes_nothing(club)


@pytest.mark.short_deals
async def test_only_the_order_among_humans_moves_a_rating(club):
    members = await club.dealt("Ann", "Ben", computers=2, rounds=1)
    await club.play_match(members)
    first, second = (
        name
        for (name,) in club.query("SELECT name FROM placings JOIN people ON id = person_id ORDER BY place")
    )
    assert await rows(members[0]) == [(1, first, "1069?", 1), (2, second, "963?", 1)]
    assert f"`+69 → 1069` {first}\n`−37 →  963` {second}" in club.table
    assert "Only your order among people counts" in club.table


async def test_a_leaver_is_rated_last_and_a_late_joiner_from_their_first_round(club):
    ann, ben = await club.dealt(
        "Ann", "Ben", computers=1, rounds=2, hands=["2S 2H 2D 2C AS AH AD AC KS KH KD KC", "", ""]
    )
    await ann.slash("leave")
    await ann.press("Leave")
    dee = club.member("Dee")
    await dee.press_table("Join")
    await club.play_round([ben])
    assert club.query("SELECT place FROM placings WHERE absent") == [(0,)]
    assert sorted(await rows(ben)) == [(1, "Ann", "963?", 1), (1, "Ben", "963?", 1)]  # Her seat beat him.
    assert await rows(dee, "Presidencies") == []
    assert (1, "Ann", "1", 1) in await rows(dee, "Hall of shame")
    assert "0 pts` Ann" in await dee.pick("Board", "Points (2 and 1)")
    await club.wait(15)
    await club.play_match([ben, dee])
    assert {name: rounds for _, name, _, rounds in await rows(dee)} == {"Ann": 1, "Ben": 2, "Dee": 1}
    await assert_rebuild_changes_nothing(club)


@pytest.mark.short_deals
async def test_solo_rounds_have_a_board_of_their_own(club):
    (ann,) = await club.dealt("Ann", computers=2, rounds=2)
    await club.play_match([ann])
    ((won,),) = club.query("SELECT sum(place = 0) FROM placings WHERE person_id")
    assert await rows(ann) == [(1, "Ann", str(won), 2)]
    assert "computers\n-# Season 1" in ann.hand
    assert "`/president start`" in await ann.pick("Board", "Skill rating")
    assert "No rating yet" in await ann.slash("stats")


@pytest.mark.short_deals
async def test_a_season_ends_with_its_podium_and_deletes_nothing(club, three):
    ann, ben, cy = three
    await match(club, (ann, ben, cy))
    first = await rows(ann)
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    confirm = await boss.press("End season 1…")
    assert "Manage Server" in await ann.press_stale("", club.table, confirm.id_of("End the season"))
    podium = await boss.press("End the season")
    assert not podium.private
    assert f"Season 1 is over\n`1. {first[0][2]}` Ann\n" in podium
    assert "already ended" in await boss.press_stale("End the season", confirm)
    assert await rows(ann) == []

    await match(club, (cy, ben, ann))
    assert await rows(ann, season="Season 1") == first
    assert await rows(ann) == [
        (rank, {"Ann": "Cy", "Cy": "Ann"}.get(name, name), *rest) for rank, name, *rest in first
    ]
    assert sorted(await rows(ann, "Match wins", "All time")) == [(1, "Ann", "1", 2), (1, "Cy", "1", 2)]
    await assert_rebuild_changes_nothing(club)


@pytest.mark.short_deals
async def test_two_servers_share_a_player_and_see_nothing_of_each_other(club, three):
    ann, ben, cy = three
    await match(club, (ann, ben, cy))
    other = club.elsewhere()
    twin, dee, eve = other.member("Ann", ann.actor.user), other.member("Dee"), other.member("Eve")
    assert "has not finished a round here" in await twin.slash("stats")
    assert "No round has been finished" in await twin.slash("history")
    await match(other, (dee, eve, twin))
    assert [name for _, name, _, _ in await rows(twin)] == ["Dee", "Eve", "Ann"]
    assert [(name, rounds) for _, name, _, rounds in await rows(ann)] == [("Ann", 1), ("Ben", 1), ("Cy", 1)]


async def test_pages_share_ranks_and_always_show_your_own_row(club):
    ann = club.member("Ann")
    club.query("INSERT INTO boards VALUES (1, ?, 1, 'rating')", club.guild.id)
    for number in range(1, 26):
        user_id, name = (ann.id, "Ann") if number == 25 else (number, f"P{number}")
        club.query("INSERT INTO people VALUES (?, ?, ?, ?)", number, club.guild.id, user_id, name)
        club.query("INSERT INTO scores VALUES (?, 1, ?, 30)", number, 2000 - number // 4)
    first = await rows(ann)
    assert [rank for rank, *_ in first] == [1, 1, 1, 4, 4, 4, 4, 8, 8, 8, 24]
    assert first[-1] == (24, "Ann", "1994", 30)
    assert "` 8. 1998` P8" in await ann.press("Next")
    assert "Next" not in (await ann.press("Next")).labels
    await ann.press("Previous")
    assert (await ann.press("Previous")).labels == ["Next", "Share"]
    assert "P3 🥇" in ann.hand


@pytest.mark.short_deals
async def test_a_result_and_its_ratings_are_saved_together_or_not_at_all(club, three):
    await club.dealt(*three, rounds=1)
    club.query("CREATE TRIGGER refuse BEFORE INSERT ON scores BEGIN SELECT RAISE(ABORT, 'no'); END")
    await club.play_until(three, lambda: any("Nothing changed" in member.hand for member in three))
    assert club.query("SELECT (SELECT count(*) FROM rounds), (SELECT count(*) FROM skills)") == [(0, 0)]
    club.query("DROP TRIGGER refuse")
    await club.restart()
    await club.play_match(three)
    await club.restart()
    assert [rounds for *_, rounds in await rows(three[0])] == [1, 1, 1]


@pytest.mark.short_deals(cards=21)
async def test_achievements_are_announced_once(club, three):
    ann, ben, cy = three
    await match(club, (ann, ben, cy), (cy, ann, ben), (ann, cy, ben))
    first, second, third, _ = club.public
    assert "🏅 Ann: **Inauguration**\n-# Win a round" in first
    assert "**Rags to riches**" in second
    assert "Inauguration" not in third
    assert ACHIEVEMENT_TEXTS.keys() == ACHIEVEMENTS.keys()


@pytest.mark.short_deals
@pytest.mark.parametrize("allowed", [True, False])
async def test_the_podium_has_a_chart_if_files_may_be_attached(club, allowed):
    overwrites = {club.env.bot.user: discord.PermissionOverwrite(attach_files=allowed)}
    club = club.elsewhere(club.guild.create_text_channel("plain", overwrites=overwrites))
    three = [club.member(name) for name in ("Ann", "Ben", "Cy")]
    await match(club, three, three)
    assert ("🥇 `4 pts` 🟡 **Ann**" if allowed else "🥇 `4 pts` **Ann**") in club.table
    assert len(club.table.message.attachments) == allowed
    stats = await three[0].slash("stats")
    assert "Last 2 rounds: 1000 to" in stats
    assert bool(stats.message.attachments) is allowed


@pytest.mark.short_deals
async def test_the_podium_arrives_even_if_its_chart_is_refused(club, three):
    await club.dealt(*three, rounds=2)
    await finish(club, *three)
    await club.wait(15)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await finish(club, *three)
    assert "Ann wins!" in club.table
    assert not club.table.message.attachments
