"""A rematch keeps the group."""

import pytest

from bot.refusals import Reason
from bot.tables.states import Vacancy
from tests.cogs.moderation.test_moderation import bar


@pytest.fixture
async def group(club):
    members = await club.dealt("Ann", "Ben", "Cy", rounds=1)
    await club.play_match(members)
    return (*members, club.table)


def invited(club):
    """Those whom the lobby shows as asked back, and not here yet."""
    return [player.name for player in club.table.view.departed if player.vacancy is Vacancy.INVITED]


def invitations(club):
    return [seen for seen in club.mentions if seen.offers("join")]


@pytest.mark.short_deals
async def test_one_mention_invites_the_others_and_the_lobby_shows_who_is_back(club, group, snapshot):
    ann, ben, cy, podium = group
    await cy.press_id("prefer:mentions:0")
    await ann.press("rematch", podium)
    (invitation,) = invitations(club)
    assert invitation.mentioned == [ben.id]
    assert [invitation, club.table] == snapshot
    assert invited(club) == ["Ben", "Cy"]
    assert (await ben.press_table("add_computer")).refusal is Reason.NOT_SEATED
    assert (await ben.slash("hand")).refusal is Reason.NOT_SEATED

    await club.restart()
    await ben.press("join", invitation)
    assert (club.table.players, invited(club)) == (["Ann", "Ben"], ["Cy"])
    await cy.press_id("forget_me")
    assert "Cy" not in club.table

    await ann.slash("leave")
    await ben.slash("leave")
    await ann.press("rematch", podium)
    assert invited(club) == ["Ben"]
    assert not invitations(club)


@pytest.mark.short_deals
async def test_a_barred_member_is_not_asked_back(club, group):
    ann, ben, cy, podium = group
    await bar(club.member("Mod", manage_messages=True), cy)
    await ann.press("rematch", podium)
    assert [seen.mentioned for seen in invitations(club)] == [[ben.id]]
    assert "Cy" not in club.table


async def test_a_stranger_invites_nobody(club, group):
    await club.member("Zed").press("rematch", group[-1])
    assert club.table.host == "Zed"
    assert not invited(club)
    assert not invitations(club)


@pytest.mark.short_deals
async def test_a_latecomer_sits_down_at_the_next_deal_even_at_a_locked_table(club, group):
    ann, ben, _, podium = group
    await ann.press("rematch", podium)
    await ann.press_table("rules")
    await ann.pick("choose_length", "3 0 0")
    await ann.pick("choose_computers", "2")
    await ann.press("lock")
    await ann.press_table("deal")
    assert (await ben.press("rematch", podium)).view.player.is_member
    assert not ben.hand.holds_cards
    assert (await club.member("Zed").press("rematch", podium)).refusal is Reason.TABLE_LOCKED

    await club.play_round([ann])
    await ann.press_table("next_round")
    table = club.env.bot.services.registry.in_channel(club.channel.id).table
    assert [player.person.name for player in table.dealt_in] == ["Ann", "Ben"]
    assert len(table.match.totals) == 4
