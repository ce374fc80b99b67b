"""Choosing a server's roles, and handing over those that are prizes."""

import asyncio

import discord
import pytest

from bot.boards.prizes import RoleProblem
from bot.runtime.client import PERMISSIONS, invite_link
from bot.servers.store import Author
from cogs.core.prize_roles import hand_over
from tests.cogs.boards.test_board_screens import score
from tests.seen import refusal


@pytest.fixture
def boss(club):
    return club.member("Boss", manage_guild=True)


async def choose(boss, field, *role):
    await boss.slash("server")
    page = await boss.press("server_roles")
    return boss._answer(await boss.actor.select(page.message, role, custom_id=f"pick_setting:{field}"))


async def chosen(club, field):
    return getattr(await club.env.bot.services.store.servers.settings(club.guild.id), field)


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return {user_id for user_id, member in members.items() if role.id in member.role_ids}


async def set_bot_permissions(club, **permissions):
    backend, own = club.env.backend, club.env.bot.get_guild(club.guild.id).me.top_role
    backend.edit_role(
        club.guild.id, own.id, {"permissions": (PERMISSIONS | discord.Permissions(**permissions)).value}
    )
    backend.edit_role(
        club.guild.id,
        club.guild.id,
        {"permissions": discord.Permissions(view_channel=True, use_application_commands=True).value},
    )
    await club.settle()


async def crown(club, role, won_at, champion):
    """Store a tournament that ended at this time with this champion. Gives any problem with the role."""
    await club.settle()
    services = club.env.bot.services
    person = await services.store.people.meet(club.guild.id, champion.id, champion.name)
    await services.store.servers.change(
        Author(club.guild.id, person.id, 0), lambda old: old.but(champion_role=role.id)
    )
    club.query(
        "INSERT INTO tournaments VALUES (?1, ?2, ?3, '', '', 'finished', ?1, 1, 0, '')",
        won_at,
        club.guild.id,
        person.id,
    )
    club.query("INSERT INTO entrants VALUES (?, ?, 'in', 0, 14, 0)", won_at, person.id)
    with club.env._bot_scope():  # So that it runs on the bot's clock.
        handing = asyncio.ensure_future(hand_over(services.delivery, club.guild.id))
    await club.settle()
    return (await handing).get(role.id)


@pytest.mark.parametrize("field", ["organiser_role", "ping_role", "champion_role", "season_role"])
async def test_a_role_is_chosen_cleared_logged_and_brought_back(club, boss, field, snapshot):
    role = club.guild.create_role("Stars")
    await choose(boss, field, role)
    assert await chosen(club, field) == role.id
    await choose(boss, field)
    assert await chosen(club, field) == 0
    log = await boss.press_id("changes:0")
    assert log == snapshot
    assert role.mention in log
    await boss.press("undo")
    assert await chosen(club, field) == role.id
    assert (await club.member("Ann").press_id(f"pick_setting:{field}")).refusal == "require_manager"


async def test_a_role_that_cannot_be_a_prize_is_refused_with_the_cause(club, boss, snapshot):
    make = club.guild.create_role
    insider, high = make("Insider"), make("High", position=99)
    shut, let_in = (discord.PermissionOverwrite(view_channel=may) for may in (False, True))
    club.guild.create_text_channel("staff", overwrites={club.guild.default_role: shut, insider: let_in})
    for role in (
        club.guild.default_role,
        make("App", managed=True),
        high,
        make("Mod", permissions=discord.Permissions(ban_members=True)),
        make("Admin", permissions=discord.Permissions(administrator=True)),
        insider,
    ):
        assert refusal(await choose(boss, "champion_role", role)) == snapshot
    junior = club.member("Junior", manage_guild=True, kick_members=True)
    assert refusal(await choose(junior, "champion_role", club.guild.roles["Boss"])) == snapshot
    assert await chosen(club, "champion_role") == 0
    await choose(boss, "organiser_role", high)  # The bot never gives this one.
    assert await chosen(club, "organiser_role") == high.id


async def test_a_further_permission_is_asked_for_only_where_it_is_needed(club, boss):
    await set_bot_permissions(club)
    role, application_id = club.guild.create_role("Stars"), club.env.bot.application_id
    assert invite_link(application_id, "manage_roles") in await choose(boss, "season_role", role)
    assert invite_link(application_id, "mention_everyone") in await choose(boss, "ping_role", role)
    assert f"permissions={PERMISSIONS.value}" in invite_link(application_id)
    assert f"permissions={PERMISSIONS.value | 1 << 28}" in invite_link(application_id, "manage_roles")


async def test_a_prize_passes_on_and_an_old_award_cannot_take_it_back(club):
    role, (ann, ben, cy) = club.guild.create_role("Stars"), map(club.member, ("Ann", "Ben", "Cy"))
    assert await crown(club, role, 1, ann) is None
    await club.restart()
    await crown(club, role, 3, ben)
    await crown(club, role, 2, cy)
    assert holders(club, role) == {ben.id}
    assert len(club.guild.audit_log()) == 3


async def test_one_role_for_two_prizes_stays_with_whoever_holds_either_and_follows_the_settings(club, boss):
    role, (ann, ben) = club.guild.create_role("Stars"), map(club.member, ("Ann", "Ben"))
    await crown(club, role, 1, ben)
    score(club, "rating", ben, 1200, rounds=30)
    await choose(boss, "season_role", role)
    await boss.press_id("end_season:1")
    await crown(club, role, 2, ann)
    assert holders(club, role) == {ann.id, ben.id}
    await choose(boss, "champion_role")
    assert holders(club, role) == {ben.id}


async def test_a_prize_that_cannot_be_given_is_named_and_given_later(club):
    role, ann, ben = club.guild.create_role("Stars"), club.member("Ann"), club.member("Ben")
    await crown(club, role, 1, ann)
    await set_bot_permissions(club)
    assert await crown(club, role, 2, ben) is RoleProblem.NO_PERMISSION
    await set_bot_permissions(club, manage_roles=True)
    await club.restart()
    assert holders(club, role) == {ben.id}

    club.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013)
    assert await crown(club, role, 3, ann) is RoleProblem.REFUSED
    await club.wait(3600)
    assert holders(club, role) == {ann.id}

    club.guild.remove_member(ben.actor)
    assert await crown(club, role, 4, ben) is RoleProblem.MEMBER_LEFT
    assert holders(club, role) == set()


async def test_someone_forgotten_gives_up_their_prize(club):
    role, ann = club.guild.create_role("Stars"), club.member("Ann")
    await crown(club, role, 1, ann)
    (prize,) = (await club.env.bot.services.store.privacy.export(ann.id))["prize_roles"]
    assert prize["role"] == str(role.id)
    await ann.press_id("forget_me")
    assert holders(club, role) == set()
    assert club.query("SELECT * FROM role_holders") == []
