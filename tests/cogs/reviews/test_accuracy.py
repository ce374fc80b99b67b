"""Accuracy over time, and what becomes of it."""

import json
import re

from bot.tables.states import Policy
from tests.cogs.practice import helpers as practice
from tests.cogs.reviews.rounds import HANDS, attached, reviewed, split_the_pair


def percent(seen):
    return int(re.search(r"(\d+)%", seen.text)[1])


async def test_stats_show_accuracy_to_their_owner_alone(club):
    ann, ben = await split_the_pair(club, "Ann", "Ben")
    assert "Accuracy" not in (await ann.slash("stats")).labels
    first = await reviewed(ann)
    assert f"Accuracy: **{percent(first)}%** in 1 review" in await ann.slash("stats")
    await ann.press("Share")
    for seen in (club.public[-1], await ben.slash("stats", member=ann.actor)):
        assert "Rounds: **1**" in seen
        assert "Accuracy" not in seen.text + "".join(seen.labels)

    await split_the_pair(club, ann)
    await reviewed(ann, 2)
    over_time = await ann.press("Accuracy", await ann.slash("stats"))
    assert "in 2 reviews" in over_time
    assert attached(club, over_time) == ["accuracy.png"]
    oldest = over_time.menus["Open a review"]["options"][-1]["label"]
    assert (await ann.pick("Open a review", oldest)).text == first.text


async def test_a_void_match_can_be_reviewed_but_does_not_count(club):
    ann, _ben = await split_the_pair(club, "Ann", "Ben")
    await reviewed(ann)
    moderator = club.member("Mo", manage_messages=True)
    await moderator.press("Void a match", await moderator.slash("history"))
    await moderator.press("Void")
    await moderator.submit(text="Two accounts")
    assert "no accuracy yet" in await ann.press_id("accuracy")
    assert "Move 1" in (await reviewed(ann)).labels


async def test_reviews_are_exported_and_forgotten(club):
    (ann,) = await split_the_pair(club, "Ann")
    summary = await reviewed(ann)
    data = json.loads(json.dumps(await club.env.bot.services.store.privacy.export(ann.id)))
    assert [round(each["percent"]) for each in data["accuracies"]] == [percent(summary)]
    (review,) = data["reviews"]
    assert (review["match"], review["round"]) == (1, 1)
    assert (review["moves"][0]["played"], review["moves"][0]["mistake"]) == ("9S", True)
    await ann.press_id("forget_me")
    assert club.query("SELECT * FROM reviews") == club.query("SELECT * FROM accuracies") == []
    assert "A review is only of your own play." in await ann.press_stale("Move 1", summary)


async def test_accuracy_outlasts_a_practice_table(club):
    ann = club.member("Ann")
    await practice.open_given(ann, practice.round_of(HANDS), policy=Policy.PRACTICE)
    await ann.slash("play", cards="9s")
    await ann.press("Review", await practice.play_to(ann, "Review"))
    accuracy = percent(ann.hand)
    assert "Open a review" in (await ann.press("Accuracy", await ann.slash("stats"))).menus
    club.query("UPDATE practice_tables SET touched_at = 0")
    await club.env.bot.services.registry.practice.sweep()
    assert club.query("SELECT * FROM reviews") == []
    assert percent(await ann.slash("stats")) == accuracy
    assert (await ann.press("Accuracy")).menus == {}
