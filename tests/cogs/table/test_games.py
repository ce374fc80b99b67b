"""`/president games`."""

import re

import pytest

from cogs.table.games import MOST_TABLES

HANDS = ["3S", "4S", "5S"]


def links(seen):
    return [int(channel) for channel in re.findall(r"<#(\d+)>", seen.text)]


async def test_it_lists_only_your_tables_with_your_turns_first(club, snapshot):
    ben, ann, cy = await club.dealt("Ben", "Ann", "Cy", hands=HANDS)
    abroad = club.elsewhere()
    await abroad.dealt(abroad.member("Ann", ann.actor.user), "Dee", "Eve", hands=HANDS)
    lobby = club.elsewhere(club.guild.create_text_channel("lobby"))
    await ann.slash("start", lobby.channel)

    games = await ann.slash("games")
    assert games.private
    assert links(games) == [abroad.channel.id, club.channel.id, lobby.channel.id]
    assert games == snapshot
    assert links(await ben.slash("games")) == [club.channel.id]

    await cy.slash("leave")
    await cy.press_id("confirm_leave:1")
    assert links(await cy.slash("games")) == []
    assert cy.hand == snapshot


@pytest.mark.short_deals
async def test_it_tells_of_a_result_and_of_a_pause(club, snapshot):
    (ann,) = await club.dealt("Ann", computers=2, rounds=2)
    await club.play_round([ann])
    assert await ann.slash("games") == snapshot
    await club.wait(300)
    assert await ann.slash("games", club.guild.create_text_channel("chat")) == snapshot


async def test_it_warns_a_player_who_is_away(club, snapshot):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=HANDS)
    for _ in range(2):
        await club.play_until([ben, cy], lambda: ann.hand.my_turn)
        await club.wait(60)
    assert await ann.slash("games", club.guild.create_text_channel("chat")) == snapshot


async def test_a_long_list_is_cut_and_says_so(club, snapshot):
    ann = club.member("Ann")
    for _ in range(MOST_TABLES + 1):
        await club.elsewhere().member("Ann", ann.actor.user).slash("start")
    games = await ann.slash("games")
    assert len(links(games)) == MOST_TABLES
    assert games == snapshot
