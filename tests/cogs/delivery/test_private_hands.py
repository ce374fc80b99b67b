"""Whatever goes wrong with one answer, and wherever, no hand is shown to anyone else.

The `club` fixture fails a test if any public message held a hand at any moment. These look at the cards too.
"""

import asyncio

import pytest

from bot.tables.turns import running
from cogs.core.router import DEFER_SECONDS
from engine.cards import cards_in
from tests.cogs.delivery.tokens import FOLLOW_UP, HANDS, MINUTE, dealt, live
from tests.cogs.leaks import cards_on

pytestmark = pytest.mark.user_install

CALLBACK = "POST", "/interactions/*"


def slowly(club):
    """The next interaction is deferred before its handler has begun."""
    hooks = club.env.bot.services.router.before_handling

    async def dawdle(ctx):
        hooks.remove(dawdle)
        await asyncio.sleep(10 * DEFER_SECONDS)

    hooks.append(dawdle)


TROUBLES = {
    "none": lambda club: None,
    "a slow handler": slowly,
    "a refused answer": lambda club: club.env.inject_error(*CALLBACK, status=503),
    "a late answer": lambda club: club.env.inject_error(*CALLBACK, status=404, code=10062),
    "a rejected answer": lambda club: club.env.inject_error(*CALLBACK, status=400, code=50035),
    "an answer whose reply is lost": lambda club: club.installs.lost_replies.append("POST interactions"),
    "a rejected follow-up": lambda club: club.env.inject_error(*FOLLOW_UP, status=400, code=50035),
    "no follow-ups": lambda club: club.env.inject_error(*FOLLOW_UP, status=400, code=40094, times=3),
    "a follow-up whose reply is lost": lambda club: club.installs.lost_replies.append("POST webhooks"),
}


def calm(club):
    club.env.backend.faults.clear()
    club.installs.lost_replies.clear()


def place_for(club, kind):
    return club.elsewhere() if kind == "crowded" else getattr(club, kind)()


def stir_up(club, kind, trouble):
    if kind == "crowded":
        club.come_under_pressure()
    trouble(club)


def assert_private(place, members):
    """Nobody can see a card that is in another's hand."""
    table = live(place)
    hands = running(table).position.hands
    for member in members:
        own = table.seat_of(table.find(table.person_id(member.id)))
        hidden = {card for seat, hand in enumerate(hands) if seat != own for card in cards_in(hand)}
        for seen in (*place.public, *member.private):
            assert not cards_on(seen) & hidden, seen


async def after(place, trouble, members):
    await place.wait(20 if trouble is slowly else 0)
    calm(place)
    assert_private(place, members)


@pytest.mark.parametrize("kind", ["group_dm", "crowded"])
@pytest.mark.short_deals
async def test_no_trouble_with_a_press_or_a_command_shows_the_hand(club, kind):
    there = place_for(club, kind)
    stir_up(there, kind, TROUBLES["none"])
    members = ann, _, _ = await dealt(there)
    await there.wait(3 * MINUTE)
    for trouble in TROUBLES.values():
        for pressed in (lambda: there.table, lambda: there.mentions[0], lambda: ann.hand):
            stir_up(there, kind, trouble)
            ann.send_press("", pressed(), f"hand:{live(there).id}")
            await after(there, trouble, members)
        stir_up(there, kind, trouble)
        await ann.actor.slash(there.channel, "president hand")
        await after(there, trouble, members)
    assert (await ann.press_table("hand")).my_turn


@pytest.mark.parametrize("kind", ["group_dm", "private_thread", "crowded"])
@pytest.mark.short_deals
async def test_no_trouble_with_a_public_first_answer_puts_the_hand_in_its_place(club, kind):
    """The host's hand goes with the lobby, and is then redrawn with their cards."""
    for name, trouble in TROUBLES.items():
        there = place_for(club, kind)
        ann = there.member(f"Ann {name}"[:30], app=True)
        stir_up(there, kind, trouble)
        await ann.actor.slash(there.channel, "president start", computers=2)
        await there.wait(20)
        calm(there)
        if not club.env.bot.services.registry.in_channel(there.channel.id):
            await ann.slash("start", computers=2)
        await ann.press_table("deal")
        assert_private(there, [ann])


async def test_no_public_message_hangs_on_a_command_that_names_cards(club):
    """Discord can show the options of the command that a message answers."""
    group = club.group_dm()
    ann, ben, _ = await group.dealt("Ann", "Ben", "Cy", hands=HANDS)
    await group.restart()
    await ann.slash("play", cards="3s 9s")
    await ann.slash("play", cards="3s")
    assert [seen.id for seen in group.public] == [group.table.id]
    assert (group.table.awaited, group.table.moves_made) == (["Ann"], 0)
    await ben.press_table("hand")
    assert group.table.pile == ("Ann", "3♠")
