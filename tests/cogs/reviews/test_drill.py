"""The drill, as its player and others meet it."""

import json
from datetime import timedelta
from pathlib import Path

import discord
import pytest

from bot.db import database
from bot.reviews import drills
from bot.reviews.mistake_kinds import MistakeKind
from bot.tables.states import Policy
from bot.text.mistake_kinds import commonest_mistake
from cogs.table_screens.card_codes import move_code
from engine.moves import parse_move
from tests.club import open_club
from tests.cogs.daily import helpers as daily
from tests.cogs.practice import helpers as practice
from tests.cogs.reviews.rounds import HANDS, reviewed, split_the_pair

DAY = 24 * 60 * 60
PAIR = "9H 9S"


@pytest.fixture
def jump(monkeypatch):
    """Move the wall clock by some days, without running the timers of all the hours between."""

    def by(days):
        before = discord.utils.utcnow
        monkeypatch.setattr(discord.utils, "utcnow", lambda: before() + timedelta(days=days))

    return by


async def asked(member):
    """The question that Drill opens with, or None if nothing is due."""
    page = await member.press_id("drill")
    return page if page.drawn_by("question_screen") else None


def answer_id(question, move):
    drill = question.given.drill
    return f"drill_answer:{drill.id}:{drill.answers}:{move and move_code(parse_move(move))}"


async def answer(member, question, move):
    assert question.offers(answer_id(question, move))
    return await member.press_stale("", question, answer_id(question, move))


async def practice_mistake(member, hands=HANDS, lead="9s", policy=Policy.PRACTICE):
    await practice.open_given(member, practice.round_of(hands), policy=policy)
    await member.slash("play", cards=lead)
    await member.press("review", await practice.play_to(member, "review"))


async def test_a_mistake_comes_back_less_often_as_it_is_got_right_across_restarts(club, jump, snapshot):
    (ann,) = await split_the_pair(club, "Ann")
    assert await ann.press("drill", await ann.slash("stats")) == snapshot
    await ann.press("review")
    assert not await asked(ann)
    assert ann.hand == snapshot

    jump(1)
    question = await asked(ann)
    assert question == snapshot
    wrong = await answer(ann, question, "9H")
    assert (wrong.id, wrong.given.answer.is_right) == (question.id, False)
    assert wrong == snapshot
    assert await ann.press("drill_next") == snapshot

    for days in (1, 3, 7):
        jump(days - 0.5)
        assert not await asked(ann)
        jump(0.5)
        question = await asked(ann)
        await club.restart()
        assert (await answer(ann, question, PAIR)).given.answer.is_right
    assert ann.hand == snapshot

    jump(21)
    assert await answer(ann, await asked(ann), "") == snapshot
    jump(1)
    assert await asked(ann)


async def test_a_double_or_stale_press_counts_once(club, jump):
    (ann,) = await split_the_pair(club, "Ann")
    await reviewed(ann)
    jump(1)
    elsewhere, question = await asked(ann), await asked(ann)
    for move in ("9H", PAIR, PAIR):
        ann.send_press("", question, answer_id(question, move))
    await club.settle()
    jump(1)
    assert not (await answer(ann, elsewhere, PAIR)).given.answer.is_right
    assert club.query("SELECT answers, streak FROM drills") == [(1, 0)]
    assert (await ann.press_id("drill_answer:1:1:+a")).refusal
    assert club.query("SELECT answers FROM drills") == [(1,)]


async def test_a_new_one_may_be_tried_early_and_is_still_asked_the_next_day(club, jump):
    ann = club.member("Ann")
    await practice_mistake(ann)
    await ann.press_id("drill")
    assert (await answer(ann, await ann.press("drill_next"), PAIR)).given.answer.is_right
    assert not (await ann.press("drill_next")).offers("drill_next")
    jump(1)
    assert await asked(ann)


async def test_a_clock_that_ran_ahead_keeps_no_position_away(club, jump):
    ann = club.member("Ann")
    await practice_mistake(ann)
    jump(3650)
    await answer(ann, await asked(ann), PAIR)
    jump(-3650)
    await answer(ann, await asked(ann), PAIR)
    assert not await asked(ann)
    assert club.query("SELECT streak FROM drills") == [(2,)]


async def test_a_move_that_the_review_never_weighed_is_judged(club, jump, snapshot):
    """A rival goes out on a single low card, but on neither high one."""
    ann = club.member("Ann")
    await practice.open_given(ann, practice.round_of(["3C 4D 4H AS 2C", "KS", "KH"]), policy=Policy.PRACTICE)
    await ann.slash("play", cards="3c")
    await ann.press("review", await practice.play_to(ann, "review"))
    assert club.query("SELECT verdict ->> 'best' FROM drills WHERE moves_before = 0") != [("AS",)]
    club.query("DELETE FROM drills WHERE moves_before > 0")
    jump(1)
    assert not (await answer(ann, await asked(ann), "4D")).given.answer.is_right
    assert ann.hand == snapshot
    jump(1)
    assert (await answer(ann, await asked(ann), "AS")).given.answer.is_right
    assert ann.hand == snapshot


async def test_a_drill_and_the_commonest_mistake_are_their_owners_alone(club, jump, snapshot):
    ann, ben = await split_the_pair(club, "Ann", "Ben")
    await reviewed(ann)
    stats = await ann.slash("stats")
    assert stats == snapshot
    line = commonest_mistake(stats.view.mistake)
    assert stats.view.mistake is MistakeKind.MISSED_FINISH
    await ann.press("share_stats")
    for seen in (club.public[-1], await ben.slash("stats", member=ann.actor)):
        assert (line in seen.text, seen.offers("drill")) == (False, False)
    jump(1)
    question = await asked(ann)
    for other in (ben, club.elsewhere().member("Ann", ann.actor.user)):
        page = await other.press_id(answer_id(question, PAIR))
        assert (page.drawn_by("rest_screen"), page.cards) == (True, [])
    assert club.query("SELECT answers FROM drills") == [(0,)]


async def test_a_practice_mistake_outlasts_its_table_until_its_player_is_forgotten(club, jump):
    ann = club.member("Ann")
    await practice_mistake(ann)
    jump(31)
    await club.env.bot.services.registry.practice.sweep()
    assert club.query("SELECT * FROM matches") == []
    await ann.press("drill", await ann.slash("stats"))
    question = ann.hand
    await answer(ann, question, PAIR)
    (told,) = json.loads(json.dumps(await club.env.bot.services.store.privacy.export(ann.id)))["drills"]
    assert (told["mistake"]["played"], told["last_answer"]["move"], told["right_in_a_row"]) == ("9S", PAIR, 1)
    await ann.press_id("forget_me")
    assert club.query("SELECT * FROM drills") == []
    assert not (await ann.press_id(answer_id(question, PAIR))).cards


async def test_second_tries_are_left_out_and_only_the_newest_mistakes_are_kept(club, monkeypatch, snapshot):
    monkeypatch.setattr(drills, "MOST_KEPT", 1)
    ann = club.member("Ann")
    await practice_mistake(ann, policy=Policy.RETRY)
    assert await ann.press("drill", await ann.slash("help")) == snapshot
    await practice_mistake(ann)
    await practice_mistake(ann)
    assert club.query("SELECT match_id FROM drills") == [(3,)]


@pytest.mark.parametrize("damage", ["record = json_set(record, '$.hands[0]', '9S 3D')", "verdict = '{}'"])
async def test_a_position_that_cannot_be_played_is_dropped(club, jump, damage):
    ann = club.member("Ann")
    await practice_mistake(ann)
    club.query(f"UPDATE drills SET {damage}")
    jump(1)
    assert (await ann.press("drill", await ann.slash("stats"))).drawn_by("rest_screen")
    assert club.query("SELECT * FROM drills") == []


async def test_a_daily_deal_is_offered_for_review_only_once_it_is_over(tmp_path):
    async with open_club(tmp_path / "a.db", workers=0, computer_delay=daily.NEVER) as club:
        await daily.tiny_day(club)
        ann = club.member("Ann")
        await daily.begin(ann)
        between = await daily.play_on(ann, "next_round")
        assert not (await ann.press_id("drill")).offers("review")
        await ann.press_id(between.id_of("next_round"))
        assert (await ann.press("drill", await daily.finish(ann))).offers("review:1:3")


async def test_the_upgrade_finds_the_mistakes_in_earlier_reviews(club):
    (ann,) = await split_the_pair(club, "Ann")
    await reviewed(ann)
    await practice_mistake(ann)
    await practice_mistake(ann, policy=Policy.RETRY)
    club.query("INSERT INTO reviews VALUES (1, 1, 2, 'damaged')")
    columns = (
        "person_id, match_id, number, moves_before, seat, preset, rules_name, json(verdict), json(record)"
    )
    stored = club.query(f"SELECT {columns} FROM drills")
    assert len(stored) == 2
    club.query("DELETE FROM drills")
    (migration,) = (Path(database.__file__).parent / "migrations").glob("*_drills.sql")
    club.query(migration.read_text().split(";")[-1])
    assert club.query(f"SELECT {columns} FROM drills") == stored
    assert await asked(ann)


async def test_a_gift_is_asked_as_a_choice_of_cards(club, jump, snapshot):
    """Whoever keeps the 2 is sure to go out on it next."""
    ann = club.member("Ann")
    round_ = practice.round_of(["7S 3C 2C", "8D 9H", "9D 10H"], options={"seven_pass": True}, moves=["0 7S"])
    await practice.open_given(ann, round_, policy=Policy.PRACTICE)
    await ann.slash("play", cards="2c")
    await ann.press("review", await practice.play_to(ann, "review"))
    jump(1)
    question = await asked(ann)
    assert question == snapshot
    assert (await answer(ann, question, "give 3C")).given.answer.is_right
    assert ann.hand == snapshot


async def test_a_void_match_keeps_its_mistakes(club, jump):
    ann, _ben = await split_the_pair(club, "Ann", "Ben")
    await reviewed(ann)
    moderator = club.member("Mo", manage_messages=True)
    await moderator.press("moderate_matches", await moderator.slash("history"))
    await moderator.press("ask_why")
    await moderator.submit(text="Two accounts")
    assert club.query("SELECT kind FROM acts") == [("void",)]
    jump(1)
    assert await asked(ann)


async def test_a_dm_has_a_drill_of_its_own(tmp_path, jump):
    async with open_club(tmp_path / "a.db", workers=0, user_install=True) as club:
        in_server = club.member("Ann")
        dm = club.bot_dm(in_server.actor.user)
        (ann,) = await split_the_pair(dm, dm.member("Ann", in_server.actor.user, app=True))
        await ann.press("review", await ann.press("drill", await ann.slash("help")))
        jump(1)
        assert not await asked(in_server)
        assert (await answer(ann, await asked(ann), PAIR)).given.answer.is_right
