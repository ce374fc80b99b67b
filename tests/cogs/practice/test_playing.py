"""`/president practice`: one private message, with no clock, that can always be found again."""

import gc
import json
from random import Random

import pytest

from bot.refusals import Reason
from bot.tables import practice_store as storage
from bot.tables.practice_tables import IDLE_SECONDS
from bot.tables.states import Ending, Policy
from engine.cards import cards_in
from engine.events import Kind
from engine.players import Level
from tests.club import open_club
from tests.cogs.daily.helpers import begin
from tests.cogs.leaks import cards_on
from tests.cogs.moderation.test_moderation import bar, undo
from tests.cogs.practice.helpers import HANDS, open_given, play_to, round_of, services
from tests.seen import refusal

ASIDE = ("hint", "review", "practice_rules", "ask_to_end_practice")
DAY = 24 * 60 * 60
pytestmark = pytest.mark.short_deals


def tables(club):
    return club.query("SELECT id, status FROM matches JOIN practice_tables ON match_id = id")


async def test_a_match_is_one_private_message_and_counts_for_nothing(club, ann, snapshot):
    first = await ann.slash("practice")
    assert (first.round_number, first.table.options.rounds) == (1, 3)
    assert first == snapshot
    result = await play_to(ann, "next_round")
    assert result == snapshot
    assert result.id_of("review") == "review:1:1"
    podium = await play_to(ann, "practice_again")
    assert podium.winner
    assert podium == snapshot
    assert podium.id_of("review") == "review:1:0"
    assert [(message.id, message.is_ephemeral) for message in club.stored()] == [(first.id, True)]
    for table in ("rounds", "placings", "scores", "skills", "careers"):
        assert club.query(f"SELECT * FROM {table}") == []
    played = services(club).store.played_rounds
    assert sorted(await played.places(club.guild.id, ann.id, 1)) == [1, 2, 3]
    assert await played.find(club.guild.id, club.member("Ben").id, 1, 1) is None
    assert (await ann.press("practice_again")).table.id == 2
    await ann.press_stale("practice_again", podium)
    assert tables(club) == [(1, "closed"), (2, "open")]
    assert len(club.stored()) == 1


async def test_replies_come_with_the_press_however_slow_public_computers_are(tmp_path, snapshot):
    async with open_club(tmp_path / "president.db", computer_delay=60) as club:
        ann = club.member("Ann")
        await open_given(ann)
        hand = await ann.press("3S")
        assert hand.my_turn
        assert hand.shows("Ann", "3♠", "Marlow", "4♠", "Juno", "7♠")
        assert "3♠" not in await ann.press("KS")
        assert ann.hand.leads
        assert ann.hand == snapshot


async def test_experts_reply_from_a_worker(club, ann, caplog):
    club.rng.dealt = 9
    await ann.slash("practice", rounds=1, computers=2, level="expert")
    assert (await play_to(ann, "practice_again")).winner
    assert services(club).search_pool._pool is not None
    assert not [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")]


async def test_the_recap_goes_back_to_the_press_through_automatic_passes(club, ann, snapshot):
    await ann.press_id("prefer:auto_pass:1")
    await open_given(ann, round_of(["3S 5S 6D", "7S 4H 4D KH", "8S 9D 9H 10D"]))
    hand = await ann.press("3S")
    assert hand.shows("Ann", "3♠")
    assert hand == snapshot


async def test_it_blocks_no_channel_and_a_taken_channel_offers_one(club, ann):
    await ann.slash("practice")
    (ben,) = await club.lobby("Ben")
    cy = club.member("Cy")
    assert (await cy.slash("start", rules="tycoon", rounds=2, computers=2)).refusal is Reason.CHANNEL_TAKEN
    table = (await cy.press("practice_with")).table
    assert (table.preset, table.options.rounds, len(table.players)) == ("tycoon", 2, 3)
    assert len(cy.private) == 1
    await ann.slash("start")
    assert (await ann.press("practice")).table.policy is Policy.PRACTICE
    assert tables(club) == [(1, "open"), (3, "open")]
    assert (await ben.slash("hand")).table.policy is Policy.CASUAL
    assert len(club.public) == 1


async def test_it_waits_for_weeks_and_through_a_restart_and_is_found_three_ways(club, ann):
    first = await ann.slash("practice", rules="daifugo")
    await club.wait(IDLE_SECONDS)
    gc.collect()
    assert not list(services(club).registry.practice)
    await club.wait(29 * DAY)
    assert ann.hand.text == first.text
    await club.restart()
    assert not list(services(club).registry.practice)
    assert (await ann.slash("practice")).text == first.text
    assert (await ann.slash("hand")).text == first.text
    assert len(ann.private) == 2  # The one from before the restart is out of reach.
    other = club.elsewhere(club.guild.create_text_channel("other"))
    there = type(ann)(other, ann.actor)
    assert (await there.slash("games")).offers("hand:1")
    assert (await there.press("hand")).text == first.text
    await club.wait(29 * DAY)
    assert tables(club) == [(1, "open")]
    await club.wait(2 * DAY)
    assert club.query("SELECT * FROM matches") == []
    assert (await ann.press("practice_menu", ann.private[0])).refusal is Reason.TABLE_CLOSED


async def test_a_table_that_has_closed_is_not_held_in_memory(club, ann):
    await ann.slash("practice")
    await ann.press("practice_menu")
    await ann.press("ask_to_end_practice")
    await ann.press("end_practice")
    await ann.press("practice_again")
    gc.collect()
    assert [live.table.id for live in services(club).registry.practice] == [2]


async def test_options_replace_the_open_table_and_few_closed_ones_are_kept(club, ann, monkeypatch, snapshot):
    monkeypatch.setattr(storage, "KEPT_CLOSED", 1)
    for _ in range(2):
        await ann.slash("practice", rounds=1, computers=2, level="easy")
        await play_to(ann, "practice_again")
    await ann.slash("practice", rounds=5)
    await ann.slash("practice", rounds=6)
    await ann.press("replace_practice")
    assert tables(club) == [(2, "closed"), (4, "open")]
    assert (await ann.slash("practice", rules="tycoon", computers=15)).refusal is Reason.TOO_MANY_PLAYERS
    assert refusal(await ann.slash("practice", rules="bridge")) == snapshot
    assert (await ann.slash("practice")).table.options.rounds == 6


async def test_a_second_tap_makes_no_second_move(club, ann):
    await open_given(ann)
    before = ann.hand
    await ann.press("3S")
    assert (await ann.press_stale("9S", before)).refusal is Reason.STALE
    assert ann.hand.pile == ("Juno", "7♠")


async def test_typed_moves_hints_and_the_picker_work(club, ann):
    await open_given(ann)
    assert "3♠" in [choice["name"] for choice in await ann.suggestions("play", "cards", "")]
    assert (await ann.slash("play", cards="3s")).pile == ("Juno", "7♠")
    assert (await ann.press("hint")).text != (await ann.slash("hand")).text
    assert (await ann.press("choose")).offers("choose:R")
    assert (await ann.slash("pass")).moves_made > 4
    assert len(ann.private) == 1


async def test_the_menu_has_the_seats_the_rules_and_the_end(club, ann, snapshot):
    first = await ann.slash("practice", rules="daifugo", level="easy")
    assert (await ann.press("practice_menu")).table.level is Level.EASY
    assert ann.hand == snapshot
    assert (await ann.press("practice_rules")).given.book.preset == "daifugo"
    assert (await ann.press("hand")).text == first.text
    assert (await ann.slash("rules")).given.book.preset == "daifugo"
    await ann.slash("stop")
    assert (await ann.press("end_practice")).table.ending is Ending.STOPPED
    for action in ("practice_menu", "hint", "choose"):
        assert (await ann.press_stale("", ann.hand, first.id_of(action))).table.ending is Ending.STOPPED
    assert (await ann.slash("hand")).refusal is Reason.NO_TABLE


async def test_nobody_else_can_reach_it(club, ann):
    first = await ann.slash("practice")
    boss = club.member("Boss", manage_messages=True)
    ids = [button["custom_id"] for button in first.buttons]
    for custom_id in (*ids, "hand:1", "end_practice:1", "practice_rules:1:0", "join:1", "moderate_table:1"):
        assert (await boss.press_id(custom_id)).refusal is Reason.TABLE_CLOSED
    assert (await boss.slash("stop")).refusal is Reason.NO_TABLE
    await ann.slash("stop")
    await ann.press("end_practice")
    for custom_id in ("practice_again:1:easy", "rematch:1"):
        assert (await boss.press_id(custom_id)).refusal is Reason.TABLE_CLOSED
    assert not club.public


@pytest.mark.short_deals(cards=28)
@pytest.mark.parametrize("rules", ["daifugo", "american", "party"])
async def test_random_presses_and_restarts_reach_the_end_and_show_no_hidden_card(club, ann, rules):
    rng, earlier = Random(rules), [await ann.slash("practice", rules=rules, rounds=2)]
    while not ann.hand.offers("practice_again"):
        if rng.random() < 0.03:
            await club.restart()
        on = rng.choice(earlier) if rng.random() < 0.2 else ann.hand
        # A hint may name cards that are still out, whoever holds them.
        ids = [button["custom_id"] for button in on.controls if not button["custom_id"].startswith(ASIDE)]
        earlier.append(await ann.press_stale("", on, rng.choice([*map(on.id_of, on.plays), *ids])))
        table = (await services(club).registry.practice.use(club.guild.id, ann.id, 1)).table
        round_, seat = table.round, table.match.seating.index(0)
        known = [round_.deal.hands[seat], *(t.cards for t in round_.transfers if t.taker == seat)]
        known += [e.cards for e in round_.events if e.kind in (Kind.DISCARDED, Kind.PURGED)]
        known += round_.position.hands if round_.over else []
        shown = cards_on(ann.hand) - {f.card for e in round_.events if e.play for f in e.play.faces}
        assert shown <= {card for cards in known for card in cards_in(cards)}
        assert [message.is_ephemeral for message in club.stored()] == [True]


async def test_a_bar_keeps_a_member_from_practice_until_it_is_lifted(club, ann):
    first = await ann.slash("practice")
    boss = club.member("Boss", manage_messages=True)
    await bar(boss, ann)
    assert (await ann.press("practice_menu", first)).refusal == "require_not_barred"
    assert (await ann.slash("practice")).refusal == "require_not_barred"
    await undo(boss)
    assert (await ann.slash("practice")).text == first.text


async def test_a_solo_podium_leads_to_a_review_and_to_practice(club):
    (ann,) = await club.dealt("Ann", computers=2, rules="tycoon", rounds=2)
    await club.play_round([ann])
    assert club.table.id_of("review") == ann.hand.id_of("review") == "review:1:1"
    await club.play_match([ann])
    assert [seen.id_of("review") for seen in club.public] == ["review:1:1", "review:1:2", "review:1:0"]
    played = await services(club).store.played_rounds.find(club.guild.id, ann.id, 1, 2)
    assert (played.preset, played.policy, played.number) == ("tycoon", "casual", 2)
    podium = club.table.text
    table = (await ann.press_table("practice_again")).table
    assert (table.policy, table.preset, table.options.rounds) == (Policy.PRACTICE, "tycoon", 3)
    assert ann.hand.private
    assert club.table.text == podium


@pytest.mark.parametrize(
    ("hands", "offered"),
    [(["3C 3S", "4S 5H", "7S 8H"], "expert"), (["3C 4D 5D", "QS KH 2D", "AS AH 2S"], "easy")],
)
async def test_the_winner_is_offered_stronger_computers_and_the_last_weaker(club, ann, hands, offered):
    club.rng.dealt = 3
    club.rng.stack(hands)
    await ann.slash("practice", rounds=1, computers=2)
    await ann.press(ann.hand.plays[-1] if offered == "expert" else ann.hand.plays[0])
    await play_to(ann, "practice_again")
    await ann.press(f"practice_again:{offered}")
    assert {
        player.level for player in (await services(club).registry.practice.wake(2)).table.players[1:]
    } == {offered}


async def test_the_export_holds_own_cards_alone_and_forgetting_deletes_it_all(club, ann):
    await open_given(ann)
    await play_to(ann, "practice_again")
    first = await ann.slash("practice")
    data = await services(club).store.privacy.export(ann.id)
    assert [table["kind"] for table in data["practice_tables"]] == ["retry", "practice"]
    assert [round_["cards_dealt"] for round_ in data["practice_rounds"]] == ["3S 9S KS"]
    assert ["unfinished_round" in match for match in data["matches"]] == [False, True]
    written = json.dumps(data["practice_rounds"] + data["matches"])
    assert [hand in written for hand in HANDS] == [True, False, False]
    await ann.press_id("forget_me")
    for table in ("matches", "practice_tables", "practice_rounds"):
        assert club.query(f"SELECT * FROM {table}") == []
    assert (await ann.press_id(first.id_of("practice_menu"))).refusal is Reason.TABLE_CLOSED


async def test_a_damaged_table_is_set_aside_and_another_can_open(club, ann, caplog):
    await ann.slash("practice")
    club.query("UPDATE matches SET state = '{}'")
    await club.restart()
    assert (await ann.slash("practice")).holds_cards
    assert tables(club) == [(1, "unreadable"), (2, "open")]
    assert "set aside" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("teasing", [True, False])
async def test_every_private_table_follows_the_servers_teasing(club, ann, teasing):
    await club.member("Boss", manage_guild=True).press_id(f"switch_setting:teasing:{int(teasing)}")
    assert (await ann.slash("practice")).table.teasing is teasing
    assert (await ann.press_id("play_rung:1")).table.teasing is teasing
    assert (await begin(ann)).table.teasing is teasing


async def test_an_open_practice_table_follows_a_change_to_teasing(club, ann):
    opened = (await ann.slash("practice")).table
    await club.restart()
    await club.member("Boss", manage_guild=True).press_id("switch_setting:teasing:0")
    resumed = (await ann.slash("practice")).table
    assert (opened.teasing, resumed.teasing, resumed.id) == (True, False, opened.id)
