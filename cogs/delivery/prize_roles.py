"""Hands a role to a champion, and takes it from the last one."""

import logging

import discord

from bot.client import invite_link
from bot.discord_internals import set_role
from bot.model.prizes import Award, Prize, RoleChange, RoleProblem
from bot.text.roles import explain_role
from cogs.core.errors import REQUEST_ERRORS, describe, failure_of
from cogs.delivery.paced_request import paced_request
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60 * 60
_PROBLEMS = {10007: RoleProblem.MEMBER_LEFT, 10013: RoleProblem.MEMBER_LEFT, 10011: RoleProblem.GONE}
_FINAL = (None, RoleProblem.MEMBER_LEFT, RoleProblem.GONE)
"""After any other outcome a change stays owed, since a manager or time can mend it."""


def role_problem(guild: discord.Guild | None, role_id: int) -> RoleProblem | None:
    """What is known to keep the bot from giving a role, without asking Discord."""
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
    """A sentence for a screen, with the link that grants Manage Roles if that is what is lacking."""
    link = invite_link(client.application_id or 0, "manage_roles")
    return explain_role(problem, role_id, link) if problem else ""


async def hand_over(services: DeliveryServices, award: Award) -> RoleProblem | None:
    """Safe to repeat. What cannot be done now is stored, and tried again hourly and at each start."""
    await services.store.role_holders.award(award)
    return (await make_owed_changes(services, award.guild_id)).get(award.prize)


async def make_owed_changes(services: DeliveryServices, guild_id: int) -> dict[Prize, RoleProblem]:
    holders, problems = services.store.role_holders, dict[Prize, RoleProblem]()
    async with services.role_locks[guild_id]:
        for change in await holders.owed(guild_id):
            problem = None
            if change.give or not await holders.is_due(change):
                problem = role_problem(services.client.get_guild(guild_id), change.role_id)
                problem = problem or await request_change(services, change)
            if problem in _FINAL:
                await holders.made(change)
            else:
                services.role_retries[guild_id].set(
                    _RETRY_SECONDS, lambda: services.background.run(make_owed_changes(services, guild_id))
                )
            if problem and (change.give or problem not in _FINAL):
                problems.setdefault(change.prize, problem)
    return problems


async def request_change(services: DeliveryServices, change: RoleChange) -> RoleProblem | None:
    ids = change.guild_id, change.user_id, change.role_id
    try:
        async with paced_request(services, Priority.POST):
            await set_role(services.client, *ids, held=change.give, reason=f"President {change.prize}")
    except REQUEST_ERRORS as error:
        log.warning("A role in server %d was not changed (%s)", change.guild_id, describe(error))
        otherwise = RoleProblem.NO_ANSWER if failure_of(error).passes else RoleProblem.REFUSED
        return _PROBLEMS.get(getattr(error, "code", 0), otherwise)
    return None
