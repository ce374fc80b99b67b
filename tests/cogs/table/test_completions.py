"""Completing a four out of turn."""

import json

import pytest

from bot.refusals import Reason
from bot.tables import turns
from engine.moves import Fault
from tests.club import open_club
from tests.cogs.table.test_party import moves
from tests.seen import refusal

HANDS = ["7C 7D 4S", "9C 9D", "KC KD", "7H 7S"]
COMPLETION = "7H 7S"


def saved(club):
    return json.loads(club.query("SELECT state FROM matches")[0][0])


async def pair_of_sevens(club, hands=HANDS, **options):
    await club.house(complete_four=True)
    members = await club.dealt("Ann", "Ben", "Cy", "Dee", hands=hands, **options)
    await members[0].slash("play", cards="7c 7d")
    return members


async def test_only_the_holder_is_offered_it_and_a_pass_in_between_does_not_spoil_the_press(club, snapshot):
    _ann, ben, cy, dee = await pair_of_sevens(club)
    offered = dee.hand
    assert (offered.moves, cy.hand.moves, club.mentions) == ([COMPLETION], [], [])
    assert not {"7♥", "7♠"} & set(club.table.cards)
    assert club.table == snapshot
    assert offered == snapshot
    await ben.press("pass")
    assert (await dee.press_stale(COMPLETION, offered)).leads
    assert moves(club) == ["0 7C 7D", "1 pass", "3 7H 7S"]
    assert club.table == snapshot
    assert (await dee.press_stale(COMPLETION, offered)).refusal is Reason.STALE


async def test_it_can_be_typed_and_nothing_else_can(club, snapshot):
    *_, dee = await pair_of_sevens(club)
    assert [choice["value"] for choice in await dee.suggestions("play", "cards", "")] == [COMPLETION]
    assert refusal(await dee.slash("play", cards="7"), Fault.NOT_YOUR_TURN) == snapshot
    await dee.slash("play", cards="two 7s")
    assert moves(club)[-1] == "3 7H 7S"


@pytest.mark.parametrize("first", range(3))
async def test_two_completions_race_an_ordinary_move_across_a_restart(club, first):
    await club.house(complete_four=True, jokers=2, jokers_wild=True)
    ann, ben, cy, dee = await club.dealt(
        "Ann", "Ben", "Cy", "Dee", hands=["7C 7D JK", "9C 9D 9H", "7H", "7S"]
    )
    await ann.slash("play", cards="7c 7d joker")
    nines = next(move for move in ben.hand.moves if move.startswith("9C 9D 9H"))
    presses = [(cy, "7H", cy.hand), (dee, "7S", dee.hand), (ben, nines, ben.hand)]
    await club.restart()

    presses = presses[first:] + presses[:first]
    results = [member.send_press(label, seen) for member, label, seen in presses]
    await club.settle()
    assert all(result.acknowledged for result in results)
    assert moves(club)[1:] == [["2 7H", "3 7S", "1 9C 9D 9H"][first]]
    (winner, *_), *late = presses
    assert winner.hand.refusal is None
    for member, *_ in late:
        assert member.hand.refusal is (Reason.STALE if member is ben else Reason.TOO_LATE)


async def test_a_turn_that_is_cut_short_is_no_timeout_and_no_turn_on_the_match_clock(club):
    *_, dee = await pair_of_sevens(club, minutes=10)
    await club.wait(50)
    await dee.press(COMPLETION)
    await club.wait(20)
    assert len(moves(club)) == 2
    turns_taken, seconds = saved(club)["clock"]["thinking"]["1"]
    assert turns_taken == 0 < seconds


@pytest.mark.parametrize(("delay", "restart"), [(0, False), (10, False), (10, True)])
async def test_a_computer_completes_for_whoever_left_without_holding_up_the_turn(tmp_path, delay, restart):
    async with open_club(tmp_path / "a.db", computer_delay=delay) as club:
        await club.house(complete_four=True)
        ann, ben, _cy, dee = await club.dealt("Ann", "Ben", "Cy", "Dee", hands=HANDS)
        await dee.press_id("confirm_leave:1")
        await ann.slash("play", cards="7c 7d")
        if delay:
            await club.wait(10)
            assert (await ben.press("pass")).awaited == ["Cy"]
            if restart:
                await club.restart()
            await club.wait(40 if restart else 30)
        assert moves(club)[1 + bool(delay)] == "3 7H 7S"
        assert saved(club)["sources"][1 + bool(delay)] == "computer"


@pytest.mark.parametrize("rest", [["", "7H 7S", ""], ["", "7H", "7S"]])
async def test_a_computer_takes_as_long_over_an_open_four_whoever_holds_the_rest(tmp_path, rest):
    async with open_club(tmp_path / "a.db", computer_delay=10) as club:
        await club.house(complete_four=True)
        ann, ben, *_ = await club.dealt("Ann", "Ben", "Cy", "Dee", hands=["7C 7D", *rest])
        await ben.press_id("confirm_leave:1")
        await ann.slash("play", cards="7c 7d")
        await club.wait(20)
        assert len(moves(club)) == 1
        await club.wait(6)
        assert len(moves(club)) == 2


async def test_computers_complete_in_a_round_that_they_finish_alone(club):
    await pair_of_sevens(club)
    finished = turns.play_out(club.env.bot.services.registry.in_channel(club.channel.id).table)
    assert finished.round.moves[1] == "3 7H 7S"
