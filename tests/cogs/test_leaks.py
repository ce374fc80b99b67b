"""A hand stays with its owner on the paths that ordinary play seldom takes."""

import logging
import sqlite3
from contextlib import closing

import pytest

from cogs.delivery.live_message import BURIED_AFTER
from tests.cogs.leaks import LeakCheck, cards_on
from tests.places import TOKENS_ONLY

pytestmark = pytest.mark.user_install
HANDS = ["3S 6S 9S QS", "4S 7S 10S KS", "5S 8S JS AS"]


def place(club, venue):
    if venue == "under_pressure":
        club.come_under_pressure()
    return getattr(club, venue)() if venue in (*TOKENS_ONLY, "closed_channel") else club


async def ask_for_hands(club, members):
    """By the table, by a mention and by command. Each answer is a new private message, with cards."""
    ways = [(member, lambda member: member.press_table("hand")) for member in members]
    if club.mentions:
        ways.insert(0, (members[1], lambda member: member.press("hand", club.mentions[-1])))
    for member, ask in (*ways, (members[0], lambda member: member.slash("hand"))):
        before = member.hand
        await ask(member)
        assert any(cards_on(seen) for seen in member.private if seen.id > before.id)


@pytest.mark.parametrize("venue", ["channel", "changing", "under_pressure", *TOKENS_ONLY])
async def test_no_way_to_a_hand_shows_it_to_anyone_else(club, venue):
    club = place(club, venue)
    members = await club.dealt("Ann", "Ben", "Cy", hands=HANDS)

    async def crowd():
        club.come_under_pressure()
        await members[0].chat(BURIED_AFTER)

    async def shut_out():
        club.shut_out()
        await ask_for_hands(club, members)
        check.assert_nothing_leaks()
        club.let_in()

    async def grow_slow():
        await club.wait(31)
        assert club.mentions

    events = [*([crowd, shut_out] if venue == "changing" else []), grow_slow, club.restart]
    with closing(sqlite3.connect(club.settings.database)) as reader:
        check = LeakCheck(club, members, reader)
        check.assert_nothing_leaks()
        for event in events:
            await event()
            await ask_for_hands(club, members)
            await club.step(members)
            await club.wait(4)
            check.assert_nothing_leaks()
    assert check.cards_seen > len(events)
    assert cards_on(club.table)


@pytest.mark.parametrize("venue", ["channel", "server_without_bot", "closed_channel"])
async def test_an_answer_after_the_first_is_private_too(club, venue):
    """A hand that is slow to come takes this same path."""
    club = place(club, venue)
    boss = club.member("Boss", app=True, manage_guild=True)
    await boss.press_id("undo:999")
    assert [followup.ephemeral for followup in boss.result.followups] == [True]
    assert not club.public


async def test_the_debug_log_holds_no_chosen_card(club, caplog):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["3S 9S", "4S", "5S"])
    for package in ("bot", "cogs"):
        caplog.set_level(logging.DEBUG, package)
    await ann.press_id("choose:1:1:dB:0:0:open")
    assert "Press of choose" in caplog.text
    assert "dB" not in caplog.text
