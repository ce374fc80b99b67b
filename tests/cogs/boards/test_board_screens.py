"""What the boards say is true, and every board and season can be reached."""

import re
from random import Random

import pytest

from bot.boards.results import ACHIEVEMENTS
from tests.cogs.boards.test_boards import match, pick_board
from tests.cogs.practice.helpers import play_to
from tests.seen import refusal

MEDAL = re.compile("[🥇🥈🥉]")


def score(club, board, member, points, season=1, rounds=1):
    """Put a member on a board, or with None a forgotten person."""
    user_id, name = (member.id, member.name) if member else (None, "")
    ((person_id,),) = club.query(
        """INSERT INTO people (guild_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET name = name RETURNING id""",
        *(club.guild.id, user_id, name),
    )
    for period in (0, season):
        ((board_id,),) = club.query(
            """INSERT INTO boards (guild_id, season, name) VALUES (?, ?, ?)
               ON CONFLICT DO UPDATE SET name = name RETURNING id""",
            *(club.guild.id, period, board),
        )
        club.query("INSERT INTO scores VALUES (?, ?, ?, ?)", person_id, board_id, points, rounds)


async def walk(member, menu, wanted):
    """The values of a menu that takes several turns to show. Its last option leads on."""
    values = set(member.hand.options(menu))
    for _ in wanted:
        if values >= wanted:
            break
        await member.pick(menu, member.hand.options(menu)[-1])
        values |= set(member.hand.options(menu))
    return values


def ranks(seen):
    return [(row.rank, row.name, row.score) for row in seen.view.page.rows]


@pytest.mark.parametrize("board", ["wins", "presidencies", "computers normal", "points president"])
async def test_a_medal_takes_a_score(club, board, snapshot):
    ann, ben = club.member("Ann"), club.member("Ben")
    score(club, board, ann, 0)
    await ann.slash("leaderboard")
    seen = await pick_board(ann, board)
    assert seen.view.own.score == 0
    assert seen.shows("Ann") == (board not in ("wins", "presidencies"))
    assert not MEDAL.search(seen.text)
    assert seen.text == snapshot

    score(club, board, ben, 1)
    seen = await pick_board(ann, board)
    assert MEDAL.findall(seen.text) == ["🥇"]
    assert (ranks(seen)[0], seen.view.own.rank, seen.shows("Ben", "Ann")) == ((1, "Ben", 1), 2, True)
    assert seen.text == snapshot


async def test_a_shared_place_is_explained(club, snapshot):
    ann, ben = club.member("Ann"), club.member("Ben")
    score(club, "wins", ann, 2)
    await ann.slash("leaderboard")
    alone = await pick_board(ann, "wins")
    score(club, "wins", ben, 2)
    tied = await pick_board(ann, "wins")
    assert MEDAL.findall(tied.text) == ["🥇", "🥇"]
    assert tied.text.count("-# ") == alone.text.count("-# ") + 1
    assert tied.text == snapshot
    assert tied.chosen("pick_board") == tied.chosen("pick_season") == []


@pytest.mark.short_deals
async def test_stats_count_practice_rounds_for_their_player_alone(club, snapshot):
    ann, ben = club.member("Ann"), club.member("Ben")
    await ann.slash("practice", rounds=1)
    await play_to(ann, "practice_again")
    own = await ann.slash("stats")
    assert own.given.practised.rounds == 1
    assert own == snapshot
    assert refusal(await ben.slash("stats", member=ann.actor)) == snapshot

    await match(club, (ann, ben, club.member("Cy")))
    assert (await ann.slash("stats")).view.practised.rounds == 1
    await ann.press("share_stats")
    (practice_line,) = (line for line in ann.hand.text.splitlines() if line in own.text.splitlines()[1:])
    assert practice_line not in club.public[-1]
    assert practice_line not in await ben.slash("stats", member=ann.actor)


@pytest.mark.short_deals
async def test_achievements_are_marked_as_won_or_still_to_do(club, snapshot):
    ann, ben, cy = (club.member(name) for name in ("Ann", "Ben", "Cy"))
    await match(club, (ann, ben, cy))
    await ann.slash("stats")
    page = await ann.press("achievements")
    won = len(page.view.stats.career.achievements)
    assert won
    assert (page.text.count("🏅"), page.text.count("🔒")) == (won, len(ACHIEVEMENTS) - won)
    assert page == snapshot


@pytest.mark.short_deals
async def test_stats_and_the_board_say_which_rating_they_show(club, snapshot):
    ann, ben, cy = (club.member(name) for name in ("Ann", "Ben", "Cy"))
    await match(club, (ann, ben, cy))
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await boss.press("monthly_seasons")
    await boss.press("ask_to_end_season")
    assert await boss.press("end_season") == snapshot
    assert (await ann.slash("stats")).view.stats.season_rating is None
    assert ann.hand == snapshot
    await match(club, (cy, ben, ann))

    board = await ann.slash("leaderboard")
    ever = await ann.pick("pick_season", "0")
    assert (board.view.season, ever.view.season) == (2, 0)
    now, all_time = board.view.own.score, ever.view.own.score
    assert now != all_time
    assert (await ann.slash("stats")).shows(now, all_time)
    assert [board, ever, ann.hand] == snapshot


async def test_every_board_stays_within_reach(club):
    ann = club.member("Ann")
    customs = [f"{first} 1" for first in range(2, 52)]
    for scoring in (*customs, "president", "30 20 10"):
        score(club, f"points {scoring}", ann, 5)
    await ann.slash("leaderboard")
    keys = ann.hand.view.keys
    presets = {keys["points president"], keys["points 30 20 10"]}
    wanted = {keys[f"points {scoring}"] for scoring in customs}
    assert presets <= set(ann.hand.options("pick_board"))
    assert wanted <= await walk(ann, "pick_board", wanted)
    assert presets <= set(ann.hand.options("pick_board"))


async def test_every_season_stays_within_reach_and_shows_a_forgotten_player(club, snapshot):
    ann = club.member("Ann")
    club.query(
        "INSERT INTO seasons SELECT ?, value, 0 FROM json_each(?)", club.guild.id, str([*range(1, 51)])
    )
    score(club, "rating", None, 1100, rounds=30)
    await ann.slash("leaderboard")
    seasons = {str(number) for number in range(1, 52)}
    assert seasons <= await walk(ann, "pick_season", seasons)
    assert ranks(await ann.pick("pick_season", "1")) == [(1, "", 1100)]
    assert ann.hand.text == snapshot


async def test_provisional_ratings_rank_below_established_ones_on_every_page(club):
    rng, ann = Random(4), club.member("Ann")
    members = [ann, *(club.member(f"P{number}") for number in range(26))]
    for member in members:
        score(club, "rating", member, rng.randrange(1000, 1008), rounds=rng.choice([1, 29, 30, 200]))
    # One more round establishes some without changing their rating, and others leave.
    club.query("UPDATE scores SET rounds = rounds + 1 WHERE person_id % 2")
    club.query("DELETE FROM scores WHERE person_id IN (5, 6)")
    sql = "SELECT DISTINCT name, rounds >= 30, score FROM scores JOIN people ON id = person_id"
    keys = {name: key for name, *key in club.query(sql)}
    expected = {name: 1 + sum(other > key for other in keys.values()) for name, key in keys.items()}

    pages = [await ann.slash("leaderboard")]
    while ann.hand.offers("board_page:0"):
        pages.append(await ann.press("board_page:0"))
    rows = [row for page in pages for row in page.view.page.rows]
    assert {row.name: row.rank for row in rows} == expected
    assert all(row.provisional != keys[row.name][0] for row in rows)
    assert all(page.shows(*(row.name for row in page.view.page.rows)) for page in pages)
    assert [(await ann.press("board_page:rating:1")).text for _ in pages[1:]] == [
        page.text for page in pages[-2::-1]
    ]


async def test_a_provisional_rating_wins_no_medal(club, snapshot):
    ann = club.member("Ann")
    score(club, "rating", ann, 1500, rounds=29)
    score(club, "rating", club.member("Ben"), 1100, rounds=30)
    board = await ann.slash("leaderboard")
    assert ranks(board) == [(1, "Ben", 1100), (2, "Ann", 1500)]
    assert MEDAL.findall(board.text) == ["🥇"]
    assert board == snapshot
