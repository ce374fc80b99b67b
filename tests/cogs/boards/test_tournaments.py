"""A finished tournament, in history and in its players' stats."""

import re

import discord
import pytest

from tests.cogs.tournament.hall import Hall


@pytest.mark.short_deals
async def test_a_finished_tournament_is_in_history_and_in_stats(club, snapshot):
    outsider = club.member("Zed")
    hidden = {outsider.actor: discord.PermissionOverwrite(view_channel=False)}
    hall = Hall(club.elsewhere(club.guild.create_text_channel("cup", overwrites=hidden)))
    ann, *_ = await hall.begin("Ann", "Ben", "Cy", format="knockout")
    assert not (await ann.slash("history")).offers("past_tournaments")
    await hall.end_stage()

    await ann.slash("history")
    past = await ann.press("past_tournaments")
    (cup,) = past.given.past
    champion = cup.champion
    assert past.shows("Cup", champion)
    assert past == snapshot
    standings = await ann.press("past_standings")
    assert standings.id != past.id
    assert re.search("Ann|Ben|Cy", standings.text)[0] == champion
    assert (await hall.members[champion].slash("stats")).view.trophies == (1, 0, 0, 1)
    assert "Cup" not in await outsider.press_id("past_tournaments:0")

    hall.club.query(
        """INSERT INTO tournaments SELECT NULL, guild_id, organiser_id, 'Old ' || value, format, progress,
           value, 1, version, state FROM tournaments, json_each('[1, 2, 3, 4, 5]')"""
    )
    first = await ann.press_id("past_tournaments:0")
    assert "Old 1" not in first
    assert "Old 1" in await ann.press("past_tournaments")
    assert (await ann.press("past_tournaments")).text == first.text
    assert (await ann.press("history_page")).drawn_by("history_screen")
