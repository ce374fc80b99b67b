"""Boards, seasons and stats, against figures worked out by hand.

Under Plackett-Luce (mu 25, sigma 25/3, beta 25/6, tau 25/300), with rating = 1000 + 20 (mu - 3 sigma),
two new players leave a round as mu 27.635 and 22.365 with sigma 8.066, which rate 1069 and 963.
"""

import io

import discord
import pytest
from PIL import Image

from bot.boards.results import ACHIEVEMENTS
from bot.boards.scores import rebuild_boards
from bot.db.database import StorageError
from bot.text.boards import ACHIEVEMENT_TEXTS
from tests.seen import refusal

BOARDS = """SELECT guild_id, season, name, person_id, score, rounds FROM scores JOIN boards ON id = board_id
            ORDER BY 1, 2, 3, 4"""
DERIVED = [BOARDS, "SELECT * FROM skills", "SELECT * FROM careers", "SELECT * FROM rating_history"]


async def match(club, *orders):
    """A match in which each round ends in the given order."""
    await club.dealt(*orders[0], rounds=len(orders))
    for order in orders:
        await club.finish_in_order(*order)
        await club.wait(15)


async def pick_board(member, board):
    return await member.pick("pick_board", member.hand.view.keys[board])


async def rows(member, board=None, season=None):
    """A board as (rank, name, score, rounds), with the reader's own row. A provisional score ends in "?"."""
    seen = await member.slash("leaderboard")
    if season is not None:
        seen = await member.pick("pick_season", str(season))
    if board:
        seen = await pick_board(member, board)
    own = [seen.view.own] if seen.view.own and seen.shows(seen.view.own.name) else []
    shown = [row for row in dict.fromkeys([*seen.view.page.rows, *own]) if row.name]
    assert all(seen.shows(row.score) for row in shown)
    assert seen.shows(*(row.name for row in shown))
    return [(row.rank, row.name, f"{row.score}{'?' if row.provisional else ''}", row.rounds) for row in shown]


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
async def test_every_board_after_two_matches(club, three, snapshot):
    ann, ben, cy = three
    await match(club, (ann, ben, cy), (ben, ann, cy), (ann, cy, ben))
    await match(club, (ben, cy, ann))

    assert sorted(await rows(cy, "presidencies")) == [
        (1, "Ann", "2", 4),
        (1, "Ben", "2", 4),
        (3, "Cy", "0", 4),
    ]
    assert sorted(await rows(ann, "wins")) == [(1, "Ann", "1", 4), (1, "Ben", "1", 4)]
    assert sorted(await rows(ann, "points president")) == [
        (1, "Ann", "5", 4),
        (1, "Ben", "5", 4),
        (3, "Cy", "2", 4),
    ]
    assert sorted(await rows(ann, "last")) == [
        (1, "Cy", "2", 4),
        (2, "Ann", "1", 4),
        (2, "Ben", "1", 4),
    ]
    assert (await rows(ann))[-1][1] == "Cy"

    stats = await cy.slash("stats", member=ann.actor)
    career = stats.view.stats.career
    assert (career.rounds, career.places, career.last_places) == (4, [2, 1, 1], 1)
    assert (career.streak, career.best_streak) == (0, 1)
    charts = [(stats, *stats.message.attachments)]
    details = await cy.press("stats_page")
    assert [stats, details] == snapshot
    for page, chart in (*charts, (details, *details.message.attachments)):
        assert chart.description.replace("\N{NO-BREAK SPACE}", " ") in page
    assert Image.open(io.BytesIO(club.env.backend.cdn.get(chart.url))).size == (720, 400)
    assert (await cy.press("stats_page")).text == stats.text
    await assert_rebuild_changes_nothing(club)


@pytest.mark.short_deals
async def test_only_the_order_among_humans_moves_a_rating(club, snapshot):
    members = await club.dealt("Ann", "Ben", computers=2, rounds=1)
    await club.play_match(members)
    first, second = (
        name
        for (name,) in club.query("SELECT name FROM placings JOIN people ON id = person_id ORDER BY place")
    )
    assert await rows(members[0]) == [(1, first, "1069?", 1), (2, second, "963?", 1)]
    scores = await club.member("Zed").press_table("match_scores")
    assert scores.shows(1069, 963)
    assert scores == snapshot


async def test_a_leaver_is_rated_last_and_a_late_joiner_from_their_first_round(club):
    ann, ben = await club.dealt(
        "Ann", "Ben", computers=1, rounds=2, hands=["2S 2H 2D 2C AS AH AD AC KS KH KD KC", "", ""]
    )
    await ann.slash("leave")
    await ann.press("confirm_leave")
    dee = club.member("Dee")
    await dee.press_table("join")
    await club.play_round([ben])
    assert club.query("SELECT place FROM placings WHERE absent") == [(0,)]
    assert sorted(await rows(ben)) == [(1, "Ann", "963?", 1), (1, "Ben", "963?", 1)]  # Her seat beat him.
    assert await rows(dee, "presidencies") == []
    assert (1, "Ann", "1", 1) in await rows(dee, "last")
    assert {row.name: row.score for row in (await pick_board(dee, "points president")).view.page.rows}[
        "Ann"
    ] == 0
    await club.wait(15)
    await club.play_match([ben, dee])
    assert {name: rounds for _, name, _, rounds in await rows(dee)} == {"Ann": 1, "Ben": 2, "Dee": 1}
    await assert_rebuild_changes_nothing(club)


@pytest.mark.short_deals
async def test_solo_rounds_have_a_board_of_their_own(club, snapshot):
    (ann,) = await club.dealt("Ann", computers=2, rounds=2)
    await club.play_match([ann])
    ((won,),) = club.query("SELECT sum(place = 0) FROM placings WHERE person_id")
    assert await rows(ann) == [(1, "Ann", str(won), 2)]
    assert ann.hand.view.board == "computers normal"
    assert ann.hand == snapshot
    assert (await pick_board(ann, "rating")).view.page.rows == []
    assert ann.hand == snapshot
    assert (await ann.slash("stats")).view.stats.rating is None
    assert ann.hand == snapshot


@pytest.mark.short_deals
async def test_a_season_ends_with_its_podium_and_deletes_nothing(club, three, snapshot):
    ann, ben, cy = three
    await match(club, (ann, ben, cy))
    first = await rows(ann)
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await boss.press("monthly_seasons")
    confirm = await boss.press("ask_to_end_season")
    assert (await ann.press_stale("", club.table, confirm.id_of("end_season"))).refusal == "require_manager"
    podium = await boss.press("end_season")
    assert not podium.private
    assert podium.shows("Ann", "Ben", "Cy")
    assert podium == snapshot
    assert refusal(await boss.press_stale("end_season", confirm)) == snapshot
    assert await rows(ann) == []

    await match(club, (cy, ben, ann))
    assert await rows(ann, season=1) == first
    assert await rows(ann) == [
        (rank, {"Ann": "Cy", "Cy": "Ann"}.get(name, name), *rest) for rank, name, *rest in first
    ]
    assert sorted(await rows(ann, "wins", 0)) == [(1, "Ann", "1", 2), (1, "Cy", "1", 2)]
    await assert_rebuild_changes_nothing(club)


@pytest.mark.short_deals
async def test_two_servers_share_a_player_and_see_nothing_of_each_other(club, three, snapshot):
    ann, ben, cy = three
    await match(club, (ann, ben, cy))
    other = club.elsewhere()
    twin, dee, eve = other.member("Ann", ann.actor.user), other.member("Dee"), other.member("Eve")
    assert refusal(await twin.slash("stats")) == snapshot
    assert not (await twin.slash("history")).offers("replay")
    assert twin.hand == snapshot
    await match(other, (dee, eve, twin))
    assert [name for _, name, _, _ in await rows(twin)] == ["Dee", "Eve", "Ann"]
    assert [(name, rounds) for _, name, _, rounds in await rows(ann)] == [("Ann", 1), ("Ben", 1), ("Cy", 1)]


async def test_pages_share_ranks_and_always_show_your_own_row(club, snapshot):
    ann = club.member("Ann")
    club.query("INSERT INTO boards VALUES (1, ?, 1, 'rating')", club.guild.id)
    for number in range(1, 26):
        user_id, name = (ann.id, "Ann") if number == 25 else (number, f"P{number}")
        club.query("INSERT INTO people VALUES (?, ?, ?, ?)", number, club.guild.id, user_id, name)
        club.query("INSERT INTO scores VALUES (?, 1, ?, 30)", number, 2000 - number // 4)
    first = await rows(ann)
    assert [rank for rank, *_ in first] == [1, 1, 1, 4, 4, 4, 4, 8, 8, 8, 24]
    assert first[-1] == (24, "Ann", "1994", 30)
    assert (await ann.press("board_page")).view.page.rows[0].rank == 8
    assert not (await ann.press("board_page:0")).view.page.has_after
    assert ann.hand.actions.count("board_page") == 1
    await ann.press("board_page")
    assert not (await ann.press("board_page:8")).view.page.has_before
    assert ann.hand.actions.count("board_page") == 1
    assert ann.hand == snapshot


@pytest.mark.short_deals
async def test_a_result_and_its_ratings_are_saved_together_or_not_at_all(club, three):
    await club.dealt(*three, rounds=1)
    club.query("CREATE TRIGGER refuse BEFORE INSERT ON scores BEGIN SELECT RAISE(ABORT, 'no'); END")
    await club.play_until(three, lambda: any(member.hand.refusal is StorageError for member in three))
    assert club.query("SELECT (SELECT count(*) FROM rounds), (SELECT count(*) FROM skills)") == [(0, 0)]
    club.query("DROP TRIGGER refuse")
    await club.restart()
    await club.play_match(three)
    await club.restart()
    assert [rounds for *_, rounds in await rows(three[0])] == [1, 1, 1]


@pytest.mark.short_deals(cards=21)
async def test_achievements_are_announced_once(club, three, snapshot):
    ann, ben, cy = three
    await match(club, (ann, ben, cy), (cy, ann, ben), (ann, cy, ben))
    first, second, third, _ = club.public
    earned = [{key for _, key in seen.view.awards.achievements} for seen in (first, second, third)]
    assert earned[0]
    assert earned[1] - earned[0]
    assert not earned[2] & earned[0]
    assert [first, second, third] == snapshot
    assert ACHIEVEMENT_TEXTS.keys() == ACHIEVEMENTS.keys()


@pytest.mark.short_deals
@pytest.mark.parametrize("allowed", [True, False])
async def test_the_podium_has_a_picture_if_files_may_be_attached(club, allowed, snapshot):
    overwrites = {club.env.bot.user: discord.PermissionOverwrite(attach_files=allowed)}
    club = club.elsewhere(club.guild.create_text_channel("plain", overwrites=overwrites))
    three = [club.member(name) for name in ("Ann", "Ben", "Cy")]
    await match(club, three, three)
    assert club.table == snapshot
    assert len(club.table.message.attachments) == allowed
    stats = await three[0].slash("stats")
    assert len(stats.view.stats.ratings) == 3
    assert stats == snapshot
    assert bool(stats.message.attachments) is allowed


@pytest.mark.short_deals
async def test_the_podium_arrives_even_if_its_picture_is_refused(club, three):
    await club.dealt(*three, rounds=2)
    await club.finish_in_order(*three)
    await club.wait(15)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await club.finish_in_order(*three)
    assert club.table.winner == "Ann"
    assert not club.table.message.attachments
