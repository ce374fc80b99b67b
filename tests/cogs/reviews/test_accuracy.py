"""Accuracy over time, and what becomes of it."""

import json
import re

from bot.tables.states import Policy
from tests.cogs.practice import helpers as practice
from tests.cogs.reviews.rounds import HANDS, attached, reviewed, split_the_pair
from tests.seen import refusal


def percent(seen):
    return int(re.search(r"(\d+)%", seen.text)[1])


async def test_stats_show_accuracy_to_their_owner_alone(club, snapshot):
    ann, ben = await split_the_pair(club, "Ann", "Ben")
    assert not (await ann.slash("stats")).offers("accuracy")
    first = await reviewed(ann)
    assert percent(await ann.slash("stats")) == percent(first)
    assert ann.hand == snapshot
    await ann.press("share_stats")
    for seen in (club.public[-1], await ben.slash("stats", member=ann.actor)):
        assert seen.view.stats.career.rounds == 1
        assert (seen.offers("accuracy"), "%" in seen) == (False, False)

    await split_the_pair(club, ann)
    await reviewed(ann, 2)
    over_time = await ann.press("accuracy", await ann.slash("stats"))
    assert len(over_time.given.rounds) == 2
    assert over_time == snapshot
    assert attached(club, over_time) == ["accuracy.png"]
    oldest = over_time.options("pick_review")[-1]
    assert (await ann.pick("pick_review", oldest)).text == first.text


async def test_a_void_match_can_be_reviewed_but_does_not_count(club, snapshot):
    ann, _ben = await split_the_pair(club, "Ann", "Ben")
    await reviewed(ann)
    moderator = club.member("Mo", manage_messages=True)
    await moderator.press("moderate_matches", await moderator.slash("history"))
    await moderator.press("ask_why")
    await moderator.submit(text="Two accounts")
    assert refusal(await ann.press_id("accuracy")) == snapshot
    assert (await reviewed(ann)).offers("review_page")


async def test_reviews_are_exported_and_forgotten(club, snapshot):
    (ann,) = await split_the_pair(club, "Ann")
    summary = await reviewed(ann)
    data = json.loads(json.dumps(await club.env.bot.services.store.privacy.export(ann.id)))
    assert [round(each["percent"]) for each in data["accuracies"]] == [percent(summary)]
    (review,) = data["reviews"]
    assert (review["match"], review["round"]) == (1, 1)
    assert (review["moves"][0]["played"], review["moves"][0]["mistake"]) == ("9S", True)
    await ann.press_id("forget_me")
    assert club.query("SELECT * FROM reviews") == club.query("SELECT * FROM accuracies") == []
    assert refusal(await ann.press_stale("review_page", summary)) == snapshot


async def test_accuracy_outlasts_a_practice_table(club):
    ann = club.member("Ann")
    await practice.open_given(ann, practice.round_of(HANDS), policy=Policy.PRACTICE)
    await ann.slash("play", cards="9s")
    await ann.press("review", await practice.play_to(ann, "review"))
    accuracy = percent(ann.hand)
    assert (await ann.press("accuracy", await ann.slash("stats"))).offers("pick_review")
    club.query("UPDATE practice_tables SET touched_at = 0")
    await club.env.bot.services.registry.practice.sweep()
    assert club.query("SELECT * FROM reviews") == []
    assert percent(await ann.slash("stats")) == accuracy
    assert (await ann.press("accuracy")).menus == {}
