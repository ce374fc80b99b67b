"""Climbing the ladder, on stacked deals of two cards each."""

import pytest

from bot.tables.practice_store import KEPT_DAYS
from bot.text.computers import nickname
from tests.club import open_club
from tests.cogs.moderation.test_moderation import bar, hide

DAY = 24 * 3600


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "president.db", workers=0) as opened:
        opened.rng.dealt = 6
        yield opened


async def ladder(member):
    await member.slash("help")
    return await member.press("ladder")


async def begin(member, strong=True):
    """Play the rung on the screen. The member leads the first round, with a pair or with two low cards."""
    member.club.rng.stack(["2S 2H" if strong else "3C 4C", "KS AS", "KH AH"])
    return await member.press("play_rung")


async def finish(member):
    for _ in range(20):
        if (hand := member.hand).drawn_by("ladder_result_screen"):
            return hand
        if hand.offers("next_round"):
            member.club.rng.stack(["2S 2H", "KS KH", "QS QH"])
        await member.press(hand.plays[-1] if hand.plays else "pass" if hand.my_turn else "next_round")
    raise AssertionError(member.hand)


async def win(member):
    await ladder(member)
    await begin(member)
    return await finish(member)


async def records(member):
    return [tuple(record) for record in (await ladder(member)).given.climb.records[:3]]


async def board(member):
    await ladder(member)
    page = (await member.press("ladder_board")).given.page
    return [(row.rank, row.name, row.beaten, row.matches) for row in page.rows]


def computers(table):
    return [(nickname(player.nickname), player.rung) for player in table.players if not player.is_human]


async def test_two_rungs_are_climbed_and_one_is_lost_by_walking_out_across_restarts(club, snapshot):
    ann = club.member("Ann")
    assert await ladder(ann) == snapshot
    assert await win(ann) == snapshot
    await club.restart()
    await ann.press("ladder")
    hand = await begin(ann)
    assert computers(hand.table) == [("Cosmo", 2), ("Ziggy", 2)]
    await club.restart()
    assert await records(ann) == [(1, 0), (0, 0), (0, 0)]
    assert (await ann.press("play_rung")).table.id == hand.table.id
    await finish(ann)

    await ann.press("ladder")
    await begin(ann)
    await ann.press("practice_menu")
    assert await ann.press("ask_to_end_practice") == snapshot
    assert await ann.press("end_practice") == snapshot
    await club.restart()
    assert await records(ann) == [(1, 0), (1, 0), (0, 1)]
    assert ann.hand == snapshot
    assert await ann.slash("stats") == snapshot
    assert await board(ann) == [(1, "Ann", 2, 2)]


async def test_a_lost_match_opens_nothing(club):
    ann = club.member("Ann")
    await ladder(ann)
    await begin(ann, strong=False)
    assert (await finish(ann)).offers("play_rung")
    assert (await ann.press_id("play_rung:2")).given.rung == 1
    assert await records(ann) == [(0, 1), (0, 0), (0, 0)]
    assert await board(ann) == []


async def test_replacing_a_match_and_letting_one_expire_are_losses(club):
    ann = club.member("Ann")
    await win(ann)
    await ann.press("ladder")
    await begin(ann)
    await ladder(ann)
    await ann.pick("pick_rung", "1")
    await ann.press("play_rung")
    await ann.press("replace_ladder_match")
    assert await records(ann) == [(1, 0), (0, 1), (0, 0)]
    club.env.backend.advance_clock((KEPT_DAYS + 1) * DAY)
    await club.restart()
    await club.env.bot.services.registry.practice.sweep()
    assert await records(ann) == [(1, 1), (0, 1), (0, 0)]


async def test_there_is_no_hint_and_no_review_until_the_match_is_over(club):
    ann = club.member("Ann")
    await ladder(ann)
    hand = await begin(ann)
    assert hand.my_turn
    assert not hand.offers("hint")
    between = await ann.press(hand.plays[-1])
    assert not between.offers("review")
    assert "Finish your ladder match" in await ann.press_id(f"review:{hand.table.id}:1")
    await ann.press("next_round", between)
    await ladder(ann)
    await ann.press("play_rung")
    assert (await finish(ann)).offers("review")


async def test_the_board_ranks_by_matches_taken_and_leaves_out_the_hidden_and_the_barred(club):
    ann, ben = club.member("Ann"), club.member("Ben")
    await ladder(ann)
    await begin(ann, strong=False)
    await finish(ann)
    await win(ann)
    await win(ben)
    assert await board(ann) == [(1, "Ben", 1, 1), (2, "Ann", 1, 2)]
    moderator = club.member("Mod", manage_messages=True)
    await hide(moderator, ben)
    assert await board(ann) == [(1, "Ann", 1, 2)]
    await bar(moderator, ann)
    assert await board(ben) == []
    await ladder(ann)
    assert not (await ann.press("play_rung")).is_hand
    assert club.query("SELECT sum(matches) FROM ladder_records") == [(3,)]


async def test_the_climb_is_exported_and_being_forgotten_gives_it_all_up(club):
    ann = club.member("Ann")
    await win(ann)
    await ann.press("ladder")
    await begin(ann)
    exported = await club.env.bot.services.store.privacy.export(ann.id)
    assert [(row["rung"], row["matches"], row["wins"]) for row in exported["ladder"]] == [
        (1, 1, 1),
        (2, 1, 0),
    ]
    await ann.press_id("forget_me")
    assert club.query("SELECT * FROM ladder_records") == []
    assert (await ann.press_id("play_rung:2")).given.rung == 1
    assert await records(ann) == [(0, 0)] * 3


async def test_a_host_seats_characters_and_a_rematch_keeps_them(club):
    (ann,) = await club.lobby("Ann", computers=3, rounds=1)
    await ann.set_level("8")
    await ann.pick("choose_level", "1")
    assert computers(club.table.table) == [("Marlow", 0), ("Pip", 1), ("Sable", 8)]
    club.rng.dealt = 8
    await ann.press_table("deal")
    await club.restart()
    await ann.press_table("hand")
    await club.play_match([ann])
    await ann.press_table("rematch")
    assert computers(club.table.table) == [("Marlow", 0), ("Pip", 1), ("Sable", 8)]
    await ann.set_level("easy")
    assert [rung for _name, rung in computers(club.table.table)] == [0, 0, 0]
