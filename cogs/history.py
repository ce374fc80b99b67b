"""`/president history`: only finished rounds, and only from channels that the member can see."""

import json
from contextlib import suppress

import discord

from bot.storage.history import Audience, PastMatch, PastRound
from cogs.delivery.call import Call
from cogs.locales import N_, _
from cogs.screens.history import history_screen, replay_screen
from cogs.screens.kit import Upload
from cogs.topic import Topic, pressed, slash
from cogs.words.look import nickname
from cogs.words.refusals import Objection
from engine.records import Record, RefusedMove
from engine.round import Round

_NEWEST = 1 << 62


class History(Topic):
    @slash("history", N_("Recent matches, with a replay of each round"))
    async def history(self, call: Call) -> None:
        await self.history_page(call, 0)

    @pressed
    async def history_page(self, call: Call, newest: int) -> None:
        matches = await self.store.history.matches(_audience(call), newest or _NEWEST)
        await call.show(lambda look: history_screen(matches, look))

    @pressed
    async def pick_round(self, call: Call, match_id: int) -> None:
        await self.replay(call, match_id, int(call.values[0]), 0, "")

    @pressed
    async def replay(self, call: Call, match_id: int, number: int, step: int, _twin: str) -> None:
        match = await self._match(call, match_id)
        found = await self.store.history.rounds(match_id, number, number)
        if not found:
            raise Objection(_("That round has not been finished."))
        steps: list[Round] = []
        with suppress(RefusedMove):  # A rule corrected since: the replay goes as far as it can.
            steps.extend(Record.parse(found[0].record).rounds())
        as_text = (await self.store.people.preferences(call.user_id)).text_cards
        await call.show(
            lambda look: replay_screen(
                match, found[0], steps, min(step, len(steps) - 1), look.in_text() if as_text else look
            )
        )

    @pressed
    async def download_match(self, call: Call, match_id: int) -> None:
        match = await self._match(call, match_id)
        records = map(_record_line, await self.store.history.rounds(match_id, 1, match.rounds))
        upload = Upload(f"president-match-{match_id}.jsonl", "".join(records).encode())
        await self.send_file(call, _("One round a line. `president replay FILE` reads it."), upload)

    async def _match(self, call: Call, match_id: int) -> PastMatch:
        if match := await self.store.history.match(_audience(call), match_id):
            return match
        raise Objection(_("That match was played in a channel that you cannot see."))


def _audience(call: Call) -> Audience:
    guild, member = call.interaction.guild, call.interaction.user
    channels = []
    if guild and isinstance(member, discord.Member):
        channels = [channel.id for channel in guild.channels if channel.permissions_for(member).view_channel]
    return Audience(call.guild_id, channels, call.channel_id)


def _record_line(past: PastRound) -> str:
    players = [nickname(sitter.nickname) if sitter.name is None else sitter.name for sitter in past.sitters]
    return json.dumps({"name": f"round {past.number}", "players": players, **json.loads(past.record)}) + "\n"
