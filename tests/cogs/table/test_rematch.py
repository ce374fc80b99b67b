"""A rematch keeps the group."""

import pytest

from tests.cogs.moderation.test_moderation import bar


@pytest.fixture
async def group(club):
    members = await club.dealt("Ann", "Ben", "Cy", rounds=1)
    await club.play_match(members)
    return (*members, club.table)


def invitations(club):
    return [seen for seen in club.public if "wants a rematch" in seen]


@pytest.mark.short_deals
async def test_one_mention_invites_the_others_and_the_lobby_shows_who_is_back(club, group):
    ann, ben, cy, podium = group
    await cy.press_id("prefer:mentions:0")
    await ann.press("Rematch", podium)
    (invitation,) = invitations(club)
    assert invitation.text == f"Ann wants a rematch: <@{ben.id}>"
    assert "Not back yet: Ben, Cy" in club.table
    assert "not at this table" in await ben.press_table("Add computer")
    assert "not at this table" in await ben.slash("hand")

    await club.restart()
    await ben.press("Join", invitation)
    assert "- Ben\n-# Not back yet: Cy" in club.table
    await cy.press_id("forget_me")
    assert "Not back yet" not in club.table

    await ann.slash("leave")
    await ben.slash("leave")
    await ann.press("Rematch", podium)
    assert "Not back yet: Ben" in club.table
    assert len(invitations(club)) == 1


@pytest.mark.short_deals
async def test_a_barred_member_is_not_asked_back(club, group):
    ann, ben, cy, podium = group
    await bar(club.member("Mod", manage_messages=True), cy)
    await ann.press("Rematch", podium)
    assert [seen.text for seen in invitations(club)] == [f"Ann wants a rematch: <@{ben.id}>"]
    assert "Cy" not in club.table


async def test_a_stranger_invites_nobody(club, group):
    await club.member("Zed").press("Rematch", group[-1])
    assert "Zed · host" in club.table
    assert "Not back yet" not in club.table
    assert not invitations(club)


@pytest.mark.short_deals
async def test_a_latecomer_sits_down_at_the_next_deal_even_at_a_locked_table(club, group):
    ann, ben, _, podium = group
    await ann.press("Rematch", podium)
    await ann.press_table("Rules")
    await ann.pick("Length", "3 rounds")
    await ann.pick("Computers", "2 computers")
    await ann.press("Lock table")
    await ann.press_table("Deal")
    assert "next deal" in await ben.press("Rematch", podium)
    assert "locked" in await club.member("Zed").press("Rematch", podium)

    await club.play_round([ann])
    await ann.press_table("Next round")
    table = club.env.bot.services.registry.in_channel(club.channel.id).table
    assert [player.person.name for player in table.dealt_in] == ["Ann", "Ben"]
    assert len(table.match.totals) == 4
