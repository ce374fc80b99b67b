"""A review, as its player and others meet it."""

import re

from bot.reviews.queue import own_decisions
from bot.reviews.reviews import RoundReview
from engine.cards import cards_in
from engine.coach.reviews import Verdict, summarise
from tests.club import open_club
from tests.cogs.daily import helpers as daily
from tests.cogs.leaks import cards_on
from tests.cogs.practice import helpers as practice
from tests.cogs.reviews.rounds import HANDS, attached, reviewed, split_the_pair
from tests.cogs.speakers import set_locales, tap
from tests.cogs.test_languages import english_in

NOT_YOURS = "A review is only of your own play."


async def test_a_mistake_is_shown_with_the_better_move_and_can_be_tried_again(club):
    (ann,) = await split_the_pair(club, "Ann")
    podium = club.table
    await ann.press_table("Review")
    summary = ann.hand
    assert int(re.search(r"## Accuracy (\d+)%", summary.text)[1]) < 70
    assert re.search(r"🔴 Move 1: \*\*9♠\*\* cost \d\.\d places", summary.text)
    assert attached(club, summary) == ["review.png"]
    assert club.table.text == podium.text

    moment = await ann.press("Move 1")
    assert (moment.id, attached(club, moment)) == (summary.id, [])
    assert "You lead" in moment
    assert "The others hold, in turn: 2 · 2" in moment
    assert re.search(r"Your move: \*\*9♠\*\*\n\w.+\.\nBetter: \*\*9. 9.\*\*\n", moment.text)
    assert "places, from 1.0 to" in moment

    boards = club.query("SELECT * FROM scores")
    table = await ann.press("Try again")
    assert table.id != moment.id
    (pair,) = (label for label in table.plays if "go out" in label)
    assert "That beats the first time" in await ann.press(pair)
    await ann.press("Review")
    assert "Your place: **1** of 3" in ann.hand
    assert club.query("SELECT * FROM scores") == boards
    assert club.query("SELECT match_id FROM accuracies") == [(1,)]
    assert (await ann.press("Back", moment)).text == summary.text


async def test_every_page_shows_only_what_the_seat_knew(club):
    club.rng.dealt = 9
    (ann,) = await club.dealt("Ann", computers=2, rounds=1, hands=["4S 9H KS", "3S 5H 6D", "3H 7S 8D"])
    await club.play_match([ann])
    store = club.env.bot.services.store
    played = await store.played_rounds.find(club.guild.id, ann.id, 1, 1)
    made = own_decisions(played)
    # Whatever the coach would make of them, the first three moves each get a page.
    verdicts = [Verdict(str(each.move), str(each.move), 2, cost=1, mistake=True) for each in made]
    judged = RoundReview(summarise(verdicts, 3, 1), tuple(each.after for each in made))
    await store.reviews.keep(played, judged, counts=False)
    assert (await reviewed(ann)).labels == ["Move 1", "Move 2", "Move 3"]
    for number, (_after, view, _move) in enumerate(made[:3], 1):
        page = await ann.press("Move 1" if number == 1 else "Next")
        assert f"Move {number} of {len(made)}" in page
        pile = view.public.board.pile
        assert cards_on(page) == {*cards_in(view.hand), *(face.card for face in (pile.faces if pile else ()))}
    assert page.labels == ["Try again", "Back"]


async def test_each_player_gets_their_own_review_and_nobody_else_any(club):
    ann, ben = await split_the_pair(club, "Ann", "Ben")
    await ann.press_table("Review")
    await ben.press_table("Review")
    assert "**9♠**" in ann.hand
    assert "Your place" in ben.hand
    assert "**9♠**" not in ben.hand

    cy = club.member("Cy", administrator=True)
    assert NOT_YOURS in await cy.press_table("Review")
    for custom_id in ("review_page:1:1:1", "try_again:1:1:1"):
        assert NOT_YOURS in await cy.press_id(custom_id)
    assert NOT_YOURS in await cy.press_id("pick_review", "1 1")
    assert "Review" not in (await cy.press("Replay", await cy.slash("history"))).labels
    await ann.press("Replay", await ann.slash("history"))
    await ann.press("Review")
    assert "**9♠**" in ann.hand
    assert NOT_YOURS in await club.elsewhere().member("Ann", ann.actor.user).press_id("review:1:1")


async def test_a_podium_offers_each_round_and_one_in_play_has_no_review(club):
    (ann,) = await split_the_pair(club, "Ann", rounds=2)
    result = club.table
    await ann.press_table("Next round")
    assert NOT_YOURS in await ann.press_id("review:1:2")
    await ann.press_stale("Review", result)
    assert "round 1" in ann.hand
    await ann.slash("hand")
    await club.play_match([ann])
    offered = [option["label"] for option in (await ann.press_table("Review")).menus["Round"]["options"]]
    assert [label.partition(" · ")[0] for label in offered] == ["Round 1", "Round 2"]
    for number in (2, 1):
        await ann.pick("Round", offered[number - 1])
        assert f"round {number}\n## " in ann.hand


async def test_moves_made_for_a_player_are_not_theirs(club):
    club.rng.dealt = 6
    ann, ben = members = await club.dealt("Ann", "Ben", computers=1, rounds=1, hands=HANDS)
    while "Rematch" not in club.table.labels:
        if not await ben.play_simply():
            await club.wait(60)
    assert "You made no move yourself" in await ann.press_table("Review")

    club.rng.stack(["9S 9H", "3S 4H", "5S 6H"])
    await club.dealt(*members, computers=1, rounds=1)
    await club.wait(60)
    await club.play_match(members)
    summary = await reviewed(ann, 2)
    assert "1 move made for you is left out." in summary
    assert "🔴" not in summary


async def test_a_hopeless_hand_is_called_bad_cards(club):
    club.rng.dealt = 9
    (ann,) = await club.dealt("Ann", computers=2, rounds=1, hands=["3S 4H 5D", "2S AH KD", "2H AS KC"])
    await club.play_match([ann])
    summary = await reviewed(ann)
    assert "The cards were bad" in summary
    assert "🔴" not in summary


async def test_a_round_that_the_rules_now_refuse_says_so(club):
    (ann,) = await split_the_pair(club, "Ann")
    club.query("UPDATE rounds SET record = json_set(record, '$.moves[1]', '1 3C')")
    assert "A rule has been corrected" in await reviewed(ann)


async def test_a_move_that_is_no_turning_point_leads_to_the_summary(club):
    (ann,) = await split_the_pair(club, "Ann")
    summary = await reviewed(ann)
    for custom_id in ("review_page:1:1:-1", "review_page:1:1:99", "try_again:1:1:0", "try_again:1:1:99"):
        assert (await ann.press_id(custom_id)).text == summary.text


async def test_a_daily_deal_can_be_neither_reviewed_nor_tried_again_until_it_is_over(tmp_path):
    async with open_club(tmp_path / "a.db", workers=0, computer_delay=daily.NEVER) as club:
        await daily.tiny_day(club)
        ann = club.member("Ann")
        await daily.begin(ann)
        between = await daily.play_on(ann, "Next round")
        for custom_id in ("review:1:0", "review:1:1", "review_page:1:1:1", "try_again:1:1:1"):
            assert "Finish the daily deal first" in await ann.press_id(custom_id)
        await ann.press_id(between.id_of("Next round"))
        offered = (await ann.press("Review", await daily.finish(ann))).menus["Round"]["options"]
        assert len(offered) == 3
        await ann.pick("Round", offered[0]["label"])
        assert "Your place" in ann.hand


async def test_a_move_that_stood_out_has_its_page(club):
    ann = club.member("Ann")
    await practice.open_given(ann, practice.round_of(["3C 2C", "KS", "KH"]))
    await ann.slash("play", cards="2c")
    await ann.press("Review", await practice.play_to(ann, "Review"))
    assert "🟩 Move 1: **2♣** was your best" in ann.hand
    assert "You made no clear mistake." in ann.hand
    moment = await ann.press("Move 1")
    assert re.search(r"Next best: \*\*3♣\*\*\n-# Gain: \d\.\d places, from \d\.\d to 1\.0", moment.text)


async def test_a_review_arrives_in_its_readers_language(club, monkeypatch):
    (ann,) = await split_the_pair(club, "あん")
    set_locales(monkeypatch, "en", {"あん": "ja"})
    summary = await reviewed(ann)
    assert english_in(summary) == english_in(await tap(ann, "review_page")) == []
