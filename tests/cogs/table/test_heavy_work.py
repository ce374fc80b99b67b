"""Heavy work is done off the event loop, and a burst of requests for it costs little more than one."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise

import pytest

from bot.tables import turns
from cogs.table import typed_play
from cogs.table_screens.hand import hand_screen
from engine.coach.advice import advise
from engine.moves import Fault
from tests import inputs
from tests.cogs.practice.helpers import open_given, round_of
from tests.inputs import WILD_RULES, send_option, wild_table


@contextmanager
def finished_calls(function):
    """Note each call of a function that gives a result, and whether the loop's thread made it."""
    calls, loop_thread = [], threading.current_thread()

    def note(frame, event, result):
        # The code is compared by value, since discord.py imports a feature afresh after unloading it.
        if event == "return" and frame.f_code == function.__code__ and result is not None:
            calls.append("loop" if threading.current_thread() is loop_thread else "thread")

    # A thread that exists already would not be watched.
    asyncio.get_running_loop().set_default_executor(
        ThreadPoolExecutor(initializer=sys.setprofile, initargs=(note,))
    )
    sys.setprofile(note)
    try:
        yield calls
    finally:
        sys.setprofile(None)


def cards_option(club):
    return next(option for option in inputs.options(club) if option.name == "play cards")


async def test_hint_burst_holds_the_loop(club):
    boss = await wild_table(club)
    hand = boss.hand
    with finished_calls(advise) as hints:
        results = [boss.send_press("hint", hand) for _ in range(8)]
        await club.settle()
    assert hints == ["thread"]
    assert all(result.acknowledged for result in results)
    assert (await boss.press("hint")).given.hint


async def test_a_burst_of_presses_draws_one_hand_in_each_turn_of_the_loop(club):
    (ann, *_) = await club.dealt("Ann", "Ben", "Cy", hands=["", "", ""])
    hand, counts = ann.hand, []

    with finished_calls(hand_screen) as drawn:
        results = [ann.send_press("", hand, "hand:1") for _ in range(8)]
        while not all(result.acknowledged for result in results):
            counts.append(len(drawn))
            await asyncio.sleep(0)
    await club.settle()
    assert max(after - before for before, after in pairwise(counts)) <= 2  # Its writer may draw one too.


async def test_a_hint_is_for_the_decision_in_hand(club):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["3S", "4S", "5S"])
    first = await ann.press("hint")
    await ann.slash("play", cards="3s")
    assert not (await ann.press_id(first.id_of("hint"))).given.hint
    await ben.slash("play", cards="4s")
    await cy.slash("play", cards="5s")
    with finished_calls(advise) as hints:
        assert (await ann.press("hint")).given.hint
    assert hints == ["thread"]


async def test_keystrokes_with_many_wilds_are_answered_in_a_thread_and_only_the_last_of_a_burst(club):
    boss = await wild_table(club)
    with finished_calls(typed_play._suggestions) as calls:
        results = [send_option(boss, cards_option(club), typed, inputs.AUTOCOMPLETE) for typed in "34567"]
        await club.settle()
    assert calls == ["thread"]
    assert [result.autocomplete_choices for result in results[:-1]] == [[]] * 4
    assert results[-1].autocomplete_choices[0]["value"] == "7S"


async def test_a_typed_play_with_many_wilds_is_read_in_a_thread(club):
    boss = await wild_table(club)
    assert (await boss.slash("play", cards="2 2 a a")).refusal is Fault.AMBIGUOUS
    with finished_calls(typed_play._typed_move) as calls:
        await boss.slash("play", cards="3s")
    assert calls == ["thread"]
    assert club.pile == ("Boss", "3♠")


@pytest.mark.parametrize("is_practice", [False, True])
async def test_a_computer_with_many_wilds_thinks_in_a_thread(club, is_practice):
    ann, wilds = club.member("Ann"), "2S 2H AS JK 5D 6C"
    if is_practice:
        await open_given(ann, round_of(["3H 3C", wilds, "3D 4D"], options=WILD_RULES))
    else:
        await club.house(**WILD_RULES)
        club.rng.dealt = 18
        await club.dealt(ann, computers=2, hands=["3H", wilds, "3D"])
    with finished_calls(turns.computer_move) as calls:
        await ann.slash("play", cards="3h")
    assert calls[0] == "thread"


@pytest.mark.short_deals(cards=9)
async def test_computers_play_a_round_out_in_a_thread(club):
    (ann,) = await club.dealt("Ann", computers=2, hands=["2S 2H 2D", "", ""])
    with finished_calls(turns.play_out) as calls:
        await ann.slash("play", cards="2 2 2")
    assert calls == ["thread"]
    assert club.table.offers("next_round")
