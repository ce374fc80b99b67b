"""In play, no hand is written to a message that Discord's reply calls public.

The stand-in fails any test in which a public message held a hand.
"""

import pytest

from tests.standin import payloads
from tests.standin.quirks import Quirk

ANN = payloads.user(11, "Ann")


async def dealt(host):
    host.slash("start", ANN, computers=2)
    await host.press("deal", ANN)
    await host.until(lambda: any(message.holds_hand for message in host.messages))


def notices(host):
    return [message for message in host.public if "took it back" in message.text]


async def test_the_first_follow_up_after_a_public_press_is_blank_until_it_is_known_private(host):
    host.channel = host.world.add_group_dm()
    host.channel.installer = 11
    host.slash("start", ANN, computers=2)
    await host.until(lambda: host.offering("deal"))
    host.world.quirks.add(Quirk.PUBLIC_AFTER_PRESS)
    await host.press("deal", ANN)
    await host.until(lambda: notices(host))
    assert not host.world.exposed

    host.world.quirks.clear()
    await host.press("hand", ANN)
    await host.until(lambda: any(message.holds_hand for message in host.messages))


@pytest.mark.parametrize("known", [False, True], ids=["unforeseen", "after an earlier one"])
async def test_a_reply_that_comes_out_public_is_taken_back_and_the_next_gets_no_cards(host, known):
    await dealt(host)
    host.world.quirks.add(Quirk.PUBLIC_REPLIES)
    host.slash("help" if known else "hand", ANN)
    await host.until(lambda: notices(host))
    # Nothing could have told of the first, which held its cards until Discord's reply came.
    assert len(host.world.exposed) == (0 if known else 1)
    host.world.exposed.clear()

    host.slash("hand", ANN)
    await host.until(lambda: len(notices(host)) == 2)
    assert not host.world.exposed
    assert [message.viewer for message in host.messages if message.holds_hand] == [11]


async def test_a_placeholder_that_comes_out_public_is_never_filled_in(host):
    await dealt(host)

    async def defer(ctx):
        await ctx.defer()

    host.bot.services.router.before_handling.append(defer)
    host.world.quirks.add(Quirk.PUBLIC_REPLIES)
    (old,) = (message for message in host.messages if message.holds_hand)
    host.slash("hand", ANN)
    await host.until(lambda: old.deleted)
    assert len(notices(host)) == 1
    assert [message.viewer for message in host.messages if message.holds_hand] == [11]
