"""Practice tables on given rounds: a second try at one, and deals that are played once."""

import pytest

from bot.db.database import StorageError
from bot.refusals import Reason, Refusal
from bot.tables.events import TableSubscriber
from bot.tables.practice import cut
from bot.tables.states import Policy
from engine.moves import PASS, move_of
from engine.records import record_of
from tests.cogs.practice.helpers import open_given, play_to, round_of, services
from tests.seen import refusal

COMPLETING = {"options": {"complete_four": True}}


async def test_a_retry_takes_a_round_up_at_a_move_and_compares_places(club, ann, snapshot):
    stored = record_of(round_of(moves=["0 3S", "1 4S", "2 7S", "0 9S"]))
    await open_given(ann, cut(stored, 2), seat=2, earlier_place=2)
    assert ann.hand.shows("Marlow", "3♠", "Juno", "4♠")
    first = ann.hand.text
    await club.restart()
    result = await play_to(ann, "practice_again")
    assert result.table.earlier_place == 2
    assert result == snapshot
    played = await services(club).store.played_rounds.find(club.guild.id, ann.id, 1, 1)
    assert (played.seat, played.record["sources"][:3]) == (2, ["given", "given", "player"])
    assert (await ann.press("practice_again")).text == first


async def test_a_retry_replaces_the_last_retry_and_not_the_practice_match(club, ann):
    await ann.slash("practice")
    await open_given(ann)
    await open_given(ann)
    rows = await services(club).store.practice.open_of(club.guild.id, ann.id)
    assert [(row.id, row.policy) for row in rows] == [(3, "retry"), (1, "practice")]


async def test_tagged_deals_are_played_once_without_help_and_end_on_their_own_result(club, ann):
    heard = []

    class Recorder(TableSubscriber):
        def round_finished(self, live):
            heard.append(live.table.round_number)

        def match_closed(self, live):
            heard.append(live.table.practice.tag)

    deals = round_of(), round_of(["3H 9H", "4H 2S", "7H 5C"], previous=[2, 0, 1], leader=None)
    daily = {"seat": 1, "policy": Policy.DAILY, "tag": "2030-01-07"}
    table_id = await open_given(ann, *deals, **daily)
    assert not ann.hand.offers("hint")
    assert not (await ann.press("practice_menu")).offers("ask_to_end_practice")
    assert (await ann.press_id(f"end_practice:{table_id}")).refusal is Reason.NO_STARTING_AGAIN
    await club.restart()
    services(club).registry.subscribe(Recorder())
    assert await open_given(ann, *deals, **daily) == table_id
    assert (await play_to(ann, "next_round")).actions == ["next_round"]
    last = await play_to(ann, "daily_result")
    assert [button["custom_id"] for button in last.buttons] == [f"daily_result:{table_id}"]
    assert heard == [1, 2, "2030-01-07"]
    played = await services(club).store.played_rounds.at_practice_table(table_id)
    assert [(each.seat, each.record["hands"]) for each in played] == [
        (1, record_of(d)["hands"]) for d in deals
    ]
    with pytest.raises(Refusal) as refused:
        await open_given(ann, *deals, **daily)
    assert refused.value.reason is Reason.ALREADY_PLAYED
    assert (await ann.press_id(f"practice_again:{table_id}:easy")).refusal is Reason.ALREADY_PLAYED


async def test_given_replies_decide_every_move_and_a_failed_one_saves_nothing(club, ann, caplog, snapshot):
    asked, failing = [], [True]

    async def reply(table, view):
        if failing:
            raise StorageError(failing.pop())
        asked.append((view.seat, view.to_act))
        return PASS if view.to_act else None

    services(club).registry.practice.replies[Policy.RETRY] = reply
    await open_given(ann, round_of(["5S 5H 9S", "4S 6H", "5D 5C 7S"], **COMPLETING))
    hand = ann.hand
    assert refusal(await ann.press("5H 5S")) == snapshot
    caplog.clear()
    assert (await ann.press("5H 5S", hand)).leads
    assert asked == [(2, False), (1, True), (2, True)]


async def test_a_given_reply_can_complete_a_four(club, ann):
    async def reply(table, view):
        return None if view.to_act else move_of(view.plays_out_of_turn()[0])

    services(club).registry.practice.replies[Policy.RETRY] = reply
    await open_given(ann, round_of(["5S 5H 9S", "4S 6H", "5D 5C 7S 8S"], **COMPLETING))
    assert (await ann.press("5H 5S")).shows("Ann", "5♥ 5♠", "Juno", "5♣ 5♦")


@pytest.mark.parametrize("completes", [True, False])
async def test_computers_wait_once_while_the_player_could_complete_a_four(club, ann, completes, snapshot):
    hands = ["5S 5H 9S", "4S 6H", "3S 7H", "5D 5C 7S"]
    await open_given(ann, round_of(hands, moves=["0 5S 5H"], **COMPLETING), seat=3)
    offer = await ann.slash("hand")
    assert (offer.my_turn, offer.moves) == (False, ["5C 5D"])
    assert offer == snapshot
    if completes:
        assert (await ann.press("5C 5D")).leads
    else:
        assert (await ann.press("decline")).moves_made == 3
        assert (await ann.press_stale("decline", offer)).refusal is Reason.STALE
