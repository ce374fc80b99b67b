"""`/president practice`: one private message, with no clock, that can always be found again."""

import gc
import json
from random import Random

import pytest

from bot.tables import practice_store as storage
from bot.tables.practice_tables import IDLE_SECONDS
from engine.cards import cards_in
from engine.events import Kind
from tests.club import open_club
from tests.cogs.leaks import cards_on
from tests.cogs.moderation.test_moderation import bar, undo
from tests.cogs.practice.helpers import HANDS, open_given, play_to, round_of, services

DAY = 24 * 60 * 60
pytestmark = pytest.mark.short_deals


def tables(club):
    return club.query("SELECT id, status FROM matches JOIN practice_tables ON match_id = id")


async def test_a_match_is_one_private_message_and_counts_for_nothing(club, ann):
    first = await ann.slash("practice")
    assert "round 1 of 3" in first
    assert "`/president practice` brings it back" in first
    result = await play_to(ann, "Next round")
    assert "You are " in result
    assert result.id_of("Review") == "review:1:1"
    podium = await play_to(ann, "Rematch")
    assert "wins!" in podium
    assert "Last round: " in podium
    assert podium.id_of("Review") == "review:1:0"
    assert [(message.id, message.is_ephemeral) for message in club.stored()] == [(first.id, True)]
    for table in ("rounds", "placings", "scores", "skills", "careers"):
        assert club.query(f"SELECT * FROM {table}") == []
    played = services(club).store.played_rounds
    assert sorted(await played.places(club.guild.id, ann.id, 1)) == [1, 2, 3]
    assert await played.find(club.guild.id, club.member("Ben").id, 1, 1) is None
    assert "round 1 of 3" in await ann.press("Rematch")
    await ann.press_stale("Rematch", podium)
    assert tables(club) == [(1, "closed"), (2, "open")]
    assert len(club.stored()) == 1


async def test_replies_come_with_the_press_however_slow_public_computers_are(tmp_path):
    async with open_club(tmp_path / "president.db", computer_delay=60) as club:
        ann = club.member("Ann")
        await open_given(ann)
        hand = await ann.press("3♠")
        assert "Ann 3♠\n🤖 Marlow 4♠\n🤖 Juno 7♠\n**Your turn**" in hand
        assert "3♠" not in await ann.press("K♠")
        assert "Marlow, 🤖 Juno passed, pile cleared" in ann.hand


async def test_experts_reply_from_a_worker(club, ann, caplog):
    club.rng.dealt = 9
    await ann.slash("practice", rounds=1, computers=2, level="expert")
    assert "wins!" in await play_to(ann, "Rematch")
    assert services(club).search_pool._pool is not None
    assert not [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")]


async def test_the_recap_goes_back_to_the_press_through_automatic_passes(club, ann):
    await ann.press_id("prefer:auto_pass:1")
    await open_given(ann, round_of(["3S 5S 6D", "7S 4H 4D KH", "8S 9D 9H 10D"]))
    hand = await ann.press("3♠")
    assert "Ann 3♠" in hand
    assert "Ann passed" in hand


async def test_it_blocks_no_channel_and_a_taken_channel_offers_one(club, ann):
    await ann.slash("practice")
    (ben,) = await club.lobby("Ben")
    cy = club.member("Cy")
    assert "already has a table" in await cy.slash("start", rules="tycoon", rounds=2, computers=2)
    assert "Tycoon · round 1 of 2" in await cy.press("Practice")
    assert len(cy.private) == 1
    await ann.slash("start")
    assert "Practice" in await ann.press("Practice")
    assert tables(club) == [(1, "open"), (3, "open")]
    assert "Practice" not in await ben.slash("hand")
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
    assert "Daifugo" in await there.slash("games")
    assert (await there.press("Carry on")).text == first.text
    await club.wait(29 * DAY)
    assert tables(club) == [(1, "open")]
    await club.wait(2 * DAY)
    assert club.query("SELECT * FROM matches") == []
    assert "has closed" in await ann.press("Menu", ann.private[0])


async def test_a_table_that_has_closed_is_not_held_in_memory(club, ann):
    await ann.slash("practice")
    await ann.press("Menu")
    await ann.press("End match")
    await ann.press("End match")
    await ann.press("Rematch")
    gc.collect()
    assert [live.table.id for live in services(club).registry.practice] == [2]


async def test_options_replace_the_open_table_and_few_closed_ones_are_kept(club, ann, monkeypatch):
    monkeypatch.setattr(storage, "KEPT_CLOSED", 1)
    for _ in range(2):
        await ann.slash("practice", rounds=1, computers=2, level="easy")
        await play_to(ann, "Rematch")
    await ann.slash("practice", rounds=5)
    await ann.slash("practice", rounds=6)
    await ann.press("End it and start")
    assert tables(club) == [(2, "closed"), (4, "open")]
    assert "seat at most" in await ann.slash("practice", rules="tycoon", computers=15)
    assert "no rules called" in await ann.slash("practice", rules="bridge")
    assert "round 1 of 6" in await ann.slash("practice")


async def test_a_second_tap_makes_no_second_move(club, ann):
    await open_given(ann)
    before = ann.hand
    await ann.press("3♠")
    assert "had already moved on" in await ann.press_stale("9♠", before)
    assert "Juno 7♠" in ann.hand


async def test_typed_moves_hints_and_the_picker_work(club, ann):
    await open_given(ann)
    assert "3♠" in [choice["name"] for choice in await ann.suggestions("play", "cards", "")]
    assert "Juno 7♠" in await ann.slash("play", cards="3s")
    assert (await ann.press("Hint")).text != (await ann.slash("hand")).text
    assert "K♠" in (await ann.press("Choose cards")).labels
    assert "Marlow passed" in await ann.slash("pass")
    assert len(ann.private) == 1


async def test_the_menu_has_the_seats_the_rules_and_the_end(club, ann):
    first = await ann.slash("practice", rules="daifugo", level="easy")
    assert "Level: easy" in await ann.press("Menu")
    assert "Daifugo" in await ann.press("Rules")
    assert (await ann.press("Back")).text == first.text
    assert "Daifugo" in await ann.slash("rules")
    await ann.slash("stop")
    assert "was stopped" in await ann.press("End match")
    for label in ("Menu", "Hint", "Choose cards"):
        assert "was stopped" in await ann.press_stale("", ann.hand, first.id_of(label))
    assert "no table in this channel" in await ann.slash("hand")


async def test_nobody_else_can_reach_it(club, ann):
    first = await ann.slash("practice")
    boss = club.member("Boss", manage_messages=True)
    ids = [button["custom_id"] for button in first.buttons]
    for custom_id in (*ids, "hand:1", "end_practice:1", "practice_rules:1:0", "join:1", "moderate_table:1"):
        assert "has closed" in await boss.press_id(custom_id)
    assert "no table in this channel" in await boss.slash("stop")
    await ann.slash("stop")
    await ann.press("End match")
    for custom_id in ("practice_again:1:easy", "rematch:1"):
        assert "has closed" in await boss.press_id(custom_id)
    assert not club.public


@pytest.mark.short_deals(cards=28)
@pytest.mark.parametrize("rules", ["daifugo", "american", "party"])
async def test_random_presses_and_restarts_reach_the_end_and_show_no_hidden_card(club, ann, rules):
    rng, earlier = Random(rules), [await ann.slash("practice", rules=rules, rounds=2)]
    while "Rematch" not in ann.hand.labels:
        if rng.random() < 0.03:
            await club.restart()
        on = rng.choice(earlier) if rng.random() < 0.2 else ann.hand
        # A hint may name cards that are still out, whoever holds them.
        labels = [label for label in on.labels if label not in ("Hint", "Review", "Rules", "End match")]
        earlier.append(await ann.press_stale(rng.choice(on.plays + labels), on))
        table = (await services(club).registry.practice.use(club.guild.id, ann.id, 1)).table
        round_, seat = table.round, table.match.seating.index(0)
        known = [round_.deal.hands[seat], *(t.cards for t in round_.transfers if t.taker == seat)]
        known += [e.cards for e in round_.events if e.kind in (Kind.DISCARDED, Kind.PURGED)]
        shown = cards_on(ann.hand) - {f.card for e in round_.events if e.play for f in e.play.faces}
        assert shown <= {card for cards in known for card in cards_in(cards)}
        assert [message.is_ephemeral for message in club.stored()] == [True]


async def test_a_bar_keeps_a_member_from_practice_until_it_is_lifted(club, ann):
    first = await ann.slash("practice")
    boss = club.member("Boss", manage_messages=True)
    await bar(boss, ann)
    assert "barred" in await ann.press("Menu", first)
    assert "barred" in await ann.slash("practice")
    await undo(boss)
    assert (await ann.slash("practice")).text == first.text


async def test_a_solo_podium_leads_to_a_review_and_to_practice(club):
    (ann,) = await club.dealt("Ann", computers=2, rules="tycoon", rounds=2)
    await club.play_round([ann])
    assert club.table.id_of("Review") == ann.hand.id_of("Review") == "review:1:1"
    await club.play_match([ann])
    assert [seen.id_of("Review") for seen in club.public] == ["review:1:1", "review:1:2", "review:1:0"]
    played = await services(club).store.played_rounds.find(club.guild.id, ann.id, 1, 2)
    assert (played.preset, played.policy, played.number) == ("tycoon", "casual", 2)
    podium = club.table.text
    assert "Tycoon · round 1 of 3" in await ann.press_table("Practice")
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
    await play_to(ann, "Rematch")
    await ann.press(f"Try {offered} computers")
    assert {
        player.level for player in (await services(club).registry.practice.wake(2)).table.players[1:]
    } == {offered}


async def test_the_export_holds_own_cards_alone_and_forgetting_deletes_it_all(club, ann):
    await open_given(ann)
    await play_to(ann, "Try again")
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
    assert "has closed" in await ann.press_id(first.id_of("Menu"))


async def test_a_damaged_table_is_set_aside_and_another_can_open(club, ann, caplog):
    await ann.slash("practice")
    club.query("UPDATE matches SET state = '{}'")
    await club.restart()
    assert "round 1 of 3" in await ann.slash("practice")
    assert tables(club) == [(1, "unreadable"), (2, "open")]
    assert "set aside" in caplog.text
    caplog.clear()
