"""A review, as its player and others meet it."""

import re
from dataclasses import replace

from bot.refusals import Reason
from bot.reviews.queue import own_decisions
from bot.reviews.reviews import RoundReview
from bot.servers.settings import ServerSettings
from bot.tables.states import Policy
from bot.tables.store import Place
from bot.text.rule_sets import setup_for
from engine.cards import cards_in
from engine.coach.reviews import Verdict, summarise
from engine.options import PRESETS
from engine.players import Level
from tests.club import open_club
from tests.cogs.daily import helpers as daily
from tests.cogs.leaks import cards_on
from tests.cogs.practice import helpers as practice
from tests.cogs.reviews.rounds import HANDS, attached, reviewed, split_the_pair
from tests.cogs.speakers import set_locales, tap
from tests.cogs.test_languages import english_in
from tests.seen import refusal


def is_refused(seen):
    """Whether it is the refusal of a round that is not its reader's, and shows nothing of it."""
    return bool(seen.refusal) and not seen.cards


async def test_a_mistake_is_shown_with_the_better_move_and_can_be_tried_again(club, snapshot):
    (ann,) = await split_the_pair(club, "Ann")
    podium = club.table
    await ann.press_table("review")
    summary = ann.hand
    assert int(re.search(r"(\d+)%", summary.text)[1]) < 70
    assert (summary.view.judged.review.turning_points, summary.cards) == ((0,), ["9♠"])
    assert summary == snapshot
    assert attached(club, summary) == ["review.png"]
    assert club.table.text == podium.text

    moment = await ann.press("review_page")
    assert (moment.id, attached(club, moment)) == (summary.id, [])
    assert moment.shows("9♠", "9♥ 9♠")
    assert moment == snapshot

    boards = club.query("SELECT * FROM scores")
    table = await ann.press("try_again")
    assert table.id != moment.id
    assert (await ann.press("9H 9S")).finishing_order[0] == "Ann"
    assert ann.hand == snapshot
    await ann.press("review")
    assert ann.hand == snapshot
    assert club.query("SELECT * FROM scores") == boards
    assert club.query("SELECT match_id FROM accuracies") == [(1,)]
    assert (await ann.press("review_page", moment)).text == summary.text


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
    assert (await reviewed(ann)).actions == ["review_page"] * 3
    for number, (_after, view, _move) in enumerate(made[:3], 1):
        page = await ann.press_id(f"review_page:1:1:{number}")
        assert page.view.index == number - 1
        assert page.offers(f"review_page:1:1:{number + 1}") == (number < 3)
        pile = view.public.board.pile
        assert cards_on(page) == {*cards_in(view.hand), *(face.card for face in (pile.faces if pile else ()))}
    assert page.actions == ["try_again", "review_page"]


async def test_each_player_gets_their_own_review_and_nobody_else_any(club, snapshot):
    ann, ben = await split_the_pair(club, "Ann", "Ben")
    await ann.press_table("review")
    await ben.press_table("review")
    assert "9♠" in ann.hand.cards
    assert ben.hand.view.played.seat != ann.hand.view.played.seat
    assert "9♠" not in ben.hand.cards

    cy = club.member("Cy", administrator=True)
    assert is_refused(await cy.press_table("review"))
    assert cy.hand == snapshot
    for custom_id in ("review_page:1:1:1", "try_again:1:1:1"):
        assert is_refused(await cy.press_id(custom_id))
    assert is_refused(await cy.press_id("pick_review", "1 1"))
    assert not (await cy.press("replay", await cy.slash("history"))).offers("review")
    await ann.press("replay", await ann.slash("history"))
    await ann.press("review")
    assert "9♠" in ann.hand.cards
    assert is_refused(await club.elsewhere().member("Ann", ann.actor.user).press_id("review:1:1"))


async def test_a_podium_offers_each_round_and_one_in_play_has_no_review(club):
    (ann,) = await split_the_pair(club, "Ann", rounds=2)
    result = club.table
    await ann.press_table("next_round")
    assert is_refused(await ann.press_id("review:1:2"))
    await ann.press_stale("review", result)
    assert ann.hand.view.played.number == 1
    await ann.slash("hand")
    await club.play_match([ann])
    offered = (await ann.press_table("review")).options("pick_review")
    assert offered == ["1 1", "1 2"]
    for number in (2, 1):
        await ann.pick("pick_review", offered[number - 1])
        assert ann.hand.view.played.number == number


async def test_moves_made_for_a_player_are_not_theirs(club, snapshot):
    club.rng.dealt = 6
    ann, ben = members = await club.dealt("Ann", "Ben", computers=1, rounds=1, hands=HANDS)
    while not club.table.offers("rematch"):
        if not await ben.play_simply():
            await club.wait(60)
    assert refusal(await ann.press_table("review")) == snapshot

    club.rng.stack(["9S 9H", "3S 4H", "5S 6H"])
    await club.dealt(*members, computers=1, rounds=1)
    await club.wait(60)
    await club.play_match(members)
    summary = await reviewed(ann, 2)
    assert not summary.view.judged.review.turning_points
    assert summary == snapshot


async def test_a_hopeless_hand_is_called_bad_cards(club, snapshot):
    club.rng.dealt = 9
    (ann,) = await club.dealt("Ann", computers=2, rounds=1, hands=["3S 4H 5D", "2S AH KD", "2H AS KC"])
    await club.play_match([ann])
    summary = await reviewed(ann)
    assert not summary.view.judged.review.turning_points
    assert summary == snapshot


async def test_a_round_that_the_rules_now_refuse_says_so(club):
    (ann,) = await split_the_pair(club, "Ann")
    club.query("UPDATE rounds SET record = json_set(record, '$.moves[1]', '1 3C')")
    assert (await reviewed(ann)).refusal is Reason.RULES_CORRECTED


async def test_a_move_that_is_no_turning_point_leads_to_the_summary(club):
    (ann,) = await split_the_pair(club, "Ann")
    summary = await reviewed(ann)
    for custom_id in ("review_page:1:1:-1", "review_page:1:1:99", "try_again:1:1:0", "try_again:1:1:99"):
        assert (await ann.press_id(custom_id)).text == summary.text


async def test_a_daily_deal_can_be_neither_reviewed_nor_tried_again_until_it_is_over(tmp_path, snapshot):
    async with open_club(tmp_path / "a.db", workers=0, computer_delay=daily.NEVER) as club:
        await daily.tiny_day(club)
        ann = club.member("Ann")
        await daily.begin(ann)
        between = await daily.play_on(ann, "next_round")
        for custom_id in ("review:1:0", "review:1:1", "review_page:1:1:1", "try_again:1:1:1"):
            assert refusal(await ann.press_id(custom_id)) == snapshot
        await ann.press_id(between.id_of("next_round"))
        offered = (await ann.press("review", await daily.finish(ann))).options("pick_review")
        assert len(offered) == 3
        await ann.pick("pick_review", offered[0])
        assert ann.hand.drawn_by("summary_screen")


async def test_a_move_that_stood_out_has_its_page(club, snapshot):
    ann = club.member("Ann")
    await practice.open_given(ann, practice.round_of(["3C 2C", "KS", "KH"]))
    await ann.slash("play", cards="2c")
    await ann.press("review", await practice.play_to(ann, "review"))
    assert (ann.hand.cards, ann.hand.view.judged.review.turning_points) == (["2♣"], ())
    assert ann.hand == snapshot
    moment = await ann.press("review_page")
    assert moment.shows("2♣", "3♣")
    assert moment == snapshot


async def test_rivals_are_named_by_seat_at_a_public_table(club):
    ann, _ben = await split_the_pair(club, "Ann", "*Ben*")
    await reviewed(ann)
    page = await ann.press("review_page")
    assert "\\*Ben\\*" in page
    assert page.shows("Marlow")


async def test_a_practice_round_names_its_rivals_as_they_sat_before_any_reseating(club):
    ann = club.member("Ann")
    services, options = club.env.bot.services, PRESETS["president"].changed({"reseat": True, "rounds": 3})
    person = await services.store.people.meet(club.guild.id, ann.id, "Ann")
    setup = replace(setup_for(ServerSettings(), "president"), options=options, policy=Policy.PRACTICE)
    place = Place(club.guild.id, club.channel.id)
    live = await services.registry.practice.open(place, person, replace(setup, computers=(Level.EASY,) * 3))
    first = [live.table.at_seat(seat) for seat in range(4)]
    await ann.slash("practice")
    for _ in range(2):
        await ann.press("next_round", await practice.play_to(ann, "next_round"))
    assert [player.number for player in first] != list(live.table.match.seating)
    played = await services.store.played_rounds.find(club.guild.id, ann.id, live.table.id, 1)
    after, _view, move = own_decisions(played)[0]
    verdicts = [Verdict(str(move), str(move), 2, cost=1, mistake=True)]
    await services.store.reviews.keep(played, RoundReview(summarise(verdicts, 4, 1), (after,)), counts=False)
    page = await ann.press_id(f"review_page:{live.table.id}:1:1")
    assert page.view.seated == [(player.person and "Ann", player.nickname) for player in first]


async def test_a_review_arrives_in_its_readers_language(club, monkeypatch):
    (ann,) = await split_the_pair(club, "あん")
    set_locales(monkeypatch, "en", {"あん": "ja"})
    summary = await reviewed(ann)
    assert english_in(summary) == english_in(await tap(ann, "review_page")) == []
