"""What the boards say is true, and every board and season can be reached."""

import re
from random import Random

import pytest

from tests.cogs.boards.test_boards import match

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


def offered(member, menu):
    return [option["label"] for option in member.hand.menus[menu]["options"]]


async def walk(member, menu, onward):
    """Every label of a menu that takes several turns to show."""
    labels = offered(member, menu)
    while onward in offered(member, menu):
        await member.pick(menu, onward)
        labels += offered(member, menu)
    return set(labels)


@pytest.mark.parametrize(
    ("board", "label"),
    [
        ("wins", "Match wins"),
        ("presidencies", "Presidencies"),
        ("computers normal", "Against normal computers"),
        ("points president", "Points (2 and 1)"),
    ],
)
async def test_a_medal_takes_a_score(club, board, label):
    ann, ben = club.member("Ann"), club.member("Ben")
    score(club, board, ann, 0)
    await ann.slash("leaderboard")
    seen = await ann.pick("Board", label)
    assert re.search(r"`1\. 0 (wins|times|pts)` \*\*Ann\*\*", seen.text)
    assert not MEDAL.search(seen.text)
    assert "Nobody is on" not in seen

    score(club, board, ben, 1)
    seen = await ann.pick("Board", label)
    assert MEDAL.findall(seen.text) == ["🥇"]
    assert "You are number 2, after 1 round" in seen
    assert re.search(r"`2\. 0 \w+` \*\*Ann", seen.text)


@pytest.mark.short_deals
async def test_stats_and_the_board_say_which_rating_they_show(club):
    ann, ben, cy = (club.member(name) for name in ("Ann", "Ben", "Cy"))
    await match(club, (ann, ben, cy))
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await boss.press("End season 1…")
    assert "Season ratings" in await boss.press("End the season")
    assert "Season 2 rating: none yet" in await ann.slash("stats")
    await match(club, (cy, ben, ann))

    own = re.compile(r"(\d+\?)` \*\*Ann")
    board = await ann.slash("leaderboard")
    ever = await ann.pick("Season", "All time")
    assert "Season ratings" in board
    assert "All-time ratings" in ever
    now, all_time = own.search(board.text)[1], own.search(ever.text)[1]
    assert now != all_time
    assert f"Season 2 rating: **{now}** · #3\nAll-time rating: **{all_time}**" in await ann.slash("stats")


async def test_every_board_stays_within_reach(club):
    ann = club.member("Ann")
    customs = [f"{first} 1" for first in range(2, 52)]
    for scoring in (*customs, "president", "30 20 10"):
        score(club, f"points {scoring}", ann, 5)
    await ann.slash("leaderboard")
    presets = {"Points (2 and 1)", "Points (30 20 10)"}
    assert presets <= set(offered(ann, "Board"))
    for onward in ("More boards…", "Previous boards…"):
        assert {f"Points ({scoring})" for scoring in customs} <= await walk(ann, "Board", onward)
        assert presets <= set(offered(ann, "Board"))


async def test_every_season_stays_within_reach_and_shows_a_forgotten_player(club):
    ann = club.member("Ann")
    club.query(
        "INSERT INTO seasons SELECT ?, value, 0 FROM json_each(?)", club.guild.id, str([*range(1, 51)])
    )
    score(club, "rating", None, 1100, rounds=30)
    await ann.slash("leaderboard")
    assert {f"Season {number}" for number in range(1, 52)} <= await walk(ann, "Season", "Earlier seasons…")
    assert "A forgotten player 🥇" in await ann.pick("Season", "Season 1")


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
    ranks = {name: 1 + sum(other > key for other in keys.values()) for name, key in keys.items()}

    pages = [await ann.slash("leaderboard")]
    while "Next" in ann.hand.labels:
        pages.append(await ann.press("Next"))
    rows = re.findall(r"` *(\d+)\. \d+(\??) *` \**(\w+)", "".join(page.text for page in pages))
    assert {name: int(rank) for rank, _, name in rows} == ranks
    assert all(bool(mark) != keys[name][0] for _, mark, name in rows)
    assert [(await ann.press("Previous")).text for _ in pages[1:]] == [page.text for page in pages[-2::-1]]


async def test_a_provisional_rating_wins_no_medal(club):
    ann = club.member("Ann")
    score(club, "rating", ann, 1500, rounds=29)
    score(club, "rating", club.member("Ben"), 1100, rounds=30)
    assert "`1. 1100 ` Ben 🥇\n`2. 1500?` **Ann**\n" in await ann.slash("leaderboard")
