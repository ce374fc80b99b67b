"""This module hands each prize role to whoever has earned it, and takes it from its last holder."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord

from bot.boards.prizes import Prize, RoleChange, RoleProblem
from bot.runtime.client import invite_link
from bot.runtime.discord_internals import set_role
from bot.servers.settings import PRIZE_ROLES
from bot.text.locales import _
from bot.text.roles import explain_role, role_mention
from cogs.core.errors import REQUEST_ERRORS, describe, failure_of
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60 * 60
_PROBLEMS = {10007: RoleProblem.MEMBER_LEFT, 10013: RoleProblem.MEMBER_LEFT, 10011: RoleProblem.GONE}
_FINAL = (None, RoleProblem.MEMBER_LEFT, RoleProblem.GONE)
"""These outcomes finish a role change. After any other, the change is kept and tried again later."""
_LOCKS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
"""A server has a lock while its roles are handed over, so that no role is given and taken at once."""


def role_problem(guild: discord.Guild | None, role_id: int) -> RoleProblem | None:
    """Return any reason why the bot cannot give a role, judging from the cache alone."""
    if guild is None or guild.unavailable:
        return RoleProblem.NO_ANSWER
    role = guild.get_role(role_id)
    if role is None:
        return RoleProblem.GONE
    problems = {
        RoleProblem.EVERYONE: role.is_default(),
        RoleProblem.MANAGED: role.managed,
        RoleProblem.ABOVE_BOT: role >= guild.me.top_role,
        RoleProblem.NO_PERMISSION: not guild.me.guild_permissions.manage_roles,
    }
    return next((problem for problem, found in problems.items() if found), None)


def explain_problem(client: discord.Client, problem: RoleProblem | None, role_id: int) -> str:
    """Explain why a role cannot be given, with a link that grants Manage Roles if the bot lacks it."""
    link = invite_link(client.application_id or 0, "manage_roles")
    return explain_role(problem, role_id, link) if problem else ""


def hand_over_soon(services: DeliveryServices, guild_id: int) -> None:
    """Schedule a background job that gives a server's prize roles to its current champions."""
    _hand_over_at(services, guild_id, services.scheduler.now())


async def hand_over(services: DeliveryServices, guild_id: int) -> dict[int, RoleProblem]:
    """Give each prize's role to its reigning champions alone, and return any problems by role id.

    It is safe to repeat. What cannot be done now is stored, and is tried again hourly and at each start.
    """
    holders, problems = services.store.role_holders, dict[int, RoleProblem]()
    async with _LOCKS.setdefault(guild_id, asyncio.Lock()):
        settings = await services.store.servers.settings(guild_id)
        role_ids = {
            Prize.TOURNAMENT: settings.champion_role,
            Prize.SEASON: settings.season_role,
            Prize.PRESIDENT: settings.president_role,
            Prize.SCUMBAG: settings.scumbag_role,
        }
        await holders.follow_results(guild_id, role_ids, services.scheduler.now())
        for change, needs_request in await holders.owed(guild_id):
            problem = None
            if needs_request:
                problem = role_problem(services.client.get_guild(guild_id), change.role_id)
                problem = problem or await _request_change(services, change)
            if problem in _FINAL:
                await holders.made(change)
            else:
                _hand_over_at(services, guild_id, services.scheduler.now() + _RETRY_SECONDS)
            if problem and (change.give or problem not in _FINAL):
                problems.setdefault(change.role_id, problem)
    return problems


def _hand_over_at(services: DeliveryServices, guild_id: int, when: float) -> None:
    async def job() -> None:
        await hand_over(services, guild_id)

    services.scheduler.at(when, ("prize roles", guild_id), job)


async def _request_change(services: DeliveryServices, change: RoleChange) -> RoleProblem | None:
    ids = change.guild_id, change.user_id, change.role_id
    try:
        async with services.paced_request(Priority.POST):
            await set_role(services.client, *ids, held=change.give, reason="President champion")
    except REQUEST_ERRORS as error:
        log.warning("A role in server %d was not changed (%s)", change.guild_id, describe(error))
        otherwise = RoleProblem.NO_ANSWER if failure_of(error).is_transient else RoleProblem.REFUSED
        return _PROBLEMS.get(getattr(error, "code", 0), otherwise)
    return None


def role_warning(client: discord.Client, guild: discord.Guild, name: str, role_id: int) -> str:
    """Explain why the role in a setting cannot be given out or pinged, or return "" if it can."""
    role = guild.get_role(role_id)
    if role is None or name in PRIZE_ROLES:
        return explain_problem(client, role_problem(guild, role_id), role_id)
    if name == "ping_role" and not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        wording = _("I cannot ping {role}. Make it mentionable, or [let me mention any role]({link}).")
        link = invite_link(client.application_id or 0, "mention_everyone")
        return wording.format(role=role_mention(role_id), link=link)
    return ""
