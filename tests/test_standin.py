"""The stand-in is as strict as Discord, tried with bare requests."""

import aiohttp
import pytest

from tests.standin import LIFTED, Party, StandIn, payloads

HAND = {"components": [{"type": 10, "content": "## 3♠ 9♠\n-# Weak 3 4 5 strong"}], "flags": 64}
TABLE = {"components": [{"type": 17, "components": [{"type": 10, "content": "Lobby"}]}]}


class Press:
    """The host's press on a public table, and a bot's requests with its token."""

    def __init__(self, discord, party):
        self._url, host = discord.api_url, party.humans[0]
        self.table = discord.world.create(party.channel, TABLE)
        discord.world.interact(party.channel, payloads.user(host.id, host.name), {}, self.table)
        *_, self._token = discord.world.interactions

    async def answer(self, kind, data=None):
        return await self._send(
            "POST", f"interactions/1/{self._token}/callback?with_response=true", {"type": kind, "data": data}
        )

    async def follow_up(self, body):
        return await self._send("POST", f"webhooks/1/{self._token}", body)

    async def edit(self, name, body):
        return await self._send("PATCH", f"webhooks/1/{self._token}/messages/{name}", body)

    async def _send(self, method, path, body):
        async with aiohttp.request(method, f"{self._url}/{path}", json=body) as response:
            return await response.json()


async def test_a_token_of_a_user_install_has_five_follow_ups_its_own_messages_and_15_minutes():
    async with StandIn(limits=LIFTED) as discord:
        party = Party(discord, channel=discord.world.add_group_dm())
        press = Press(discord, party)
        await press.answer(4, HAND)
        assert (await press.edit(press.table.id, TABLE))["code"] == 10008
        assert [(await press.follow_up(HAND)).get("code") for _ in range(6)] == [None] * 5 + [40094]
        discord.world.clock.put_forward(14 * 60)
        assert "code" not in await press.edit("@original", HAND)
        discord.world.clock.put_forward(60)
        assert (await press.edit("@original", HAND))["code"] == 50027


async def test_the_tokens_of_a_channel_share_thirty_follow_ups_a_minute():
    async with StandIn() as discord:
        party, replies = Party(discord), []
        for _ in range(31):
            press = Press(discord, party)
            await press.answer(6)
            replies.append(await press.follow_up(HAND))
        assert ["retry_after" in reply for reply in replies] == [False] * 30 + [True]
        discord.world.clock.put_forward(60)
        assert "id" in await press.follow_up(HAND)


async def test_a_pressed_message_is_reached_only_as_the_original():
    async with StandIn() as discord:
        press = Press(discord, Party(discord))
        await press.answer(7, TABLE)
        assert (await press.edit(press.table.id, TABLE))["code"] == 10008
        assert (await press.edit("@original", TABLE))["id"] == str(press.table.id)


async def test_an_answer_that_is_forced_private_says_so():
    async with StandIn() as discord:
        party = Party(discord, user_install=True)
        party.channel.forced_private = 1
        answered = await Press(discord, party).answer(4, TABLE)
        assert answered["interaction"]["response_message_ephemeral"]


@pytest.mark.parametrize("kind", [5, 6], ids=["follow-up after a public defer", "edit after a defer"])
async def test_a_hand_in_public_fails_whatever_is_using_the_stand_in(kind):
    async def show_hand():
        async with StandIn() as discord:
            press = Press(discord, Party(discord))
            await press.answer(kind)
            await (press.follow_up(HAND) if kind == 5 else press.edit("@original", HAND))

    with pytest.raises(AssertionError, match="shown to everyone"):
        await show_hand()
