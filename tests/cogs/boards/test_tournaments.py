"""A finished tournament, in history and in its players' stats."""

import re

import discord
import pytest

from tests.cogs.tournament.hall import Hall


@pytest.mark.short_deals
async def test_a_finished_tournament_is_in_history_and_in_stats(club):
    outsider = club.member("Zed")
    hidden = {outsider.actor: discord.PermissionOverwrite(view_channel=False)}
    hall = Hall(club.elsewhere(club.guild.create_text_channel("cup", overwrites=hidden)))
    ann, *_ = await hall.begin("Ann", "Ben", "Cy", format="knockout")
    assert "Tournaments" not in (await ann.slash("history")).labels
    await hall.end_stage()

    await ann.slash("history")
    past = await ann.press("Tournaments")
    champion = re.search(r"\*\*Cup\*\*\n🏆 (\w+) won\n-# Knockout · 3 players", past.text)[1]
    standings = await ann.press("Standings")
    assert standings.id != past.id
    assert re.search("Ann|Ben|Cy", standings.text)[0] == champion
    assert "Tournaments: **1** · 🥇 **1**\n" in await hall.members[champion].slash("stats")
    assert "Cup" not in await outsider.press_id("past_tournaments:0")

    hall.club.query(
        """INSERT INTO tournaments SELECT NULL, guild_id, organiser_id, 'Old ' || value, format, progress,
           value, 1, version, state FROM tournaments, json_each('[1, 2, 3, 4, 5]')"""
    )
    first = await ann.press_id("past_tournaments:0")
    assert "Old 1" not in first
    assert "**Old 1**\nNo winner" in await ann.press("Older")
    assert (await ann.press("Newer")).text == first.text
    assert "Recent matches" in await ann.press("Matches")
