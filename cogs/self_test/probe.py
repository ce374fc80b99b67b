"""This module turns Discord's replies and refusals into the self-test's verdicts."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from cogs.core.errors import REQUEST_ERRORS, REQUEST_SECONDS, Failure, describe, failure_of
from cogs.self_test.checks import Check
from cogs.self_test.report import Report, Verdict


def refusal(error: BaseException) -> str:
    """Say how Discord refused. Its own words are quoted only for a bad payload, which was made up."""
    is_rejected = isinstance(error, discord.HTTPException) and failure_of(error) is Failure.REJECTED
    quoted = f" {' '.join(getattr(error, 'text', '').split())[:300]}" if is_rejected else ""
    return f"Discord refused ({describe(error)}).{quoted}"


def is_passing_fault(error: BaseException) -> bool:
    """Return whether an error is a fault of the network or of Discord's servers, which proves nothing."""
    is_refusal = isinstance(error, discord.HTTPException) and error.status < 500
    return failure_of(error) is Failure.TRANSIENT and not is_refusal


@asynccontextmanager
async def trying(
    report: Report, check: Check, seconds: float | None = REQUEST_SECONDS
) -> AsyncIterator[None]:
    """Pass a check if the requests inside succeed and give it no other verdict, and fail it if refused."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except REQUEST_ERRORS as error:
        if is_passing_fault(error):
            report.leave_out(f"Discord did not answer ({describe(error)}). Run the test again.", check)
        else:
            report.judge(check, False, refusal(error))
    else:
        if report.results[check].verdict is Verdict.WAITING:
            report.judge(check, True)


def mentions(message: discord.Message, user_id: int) -> bool:
    return any(user.id == user_id for user in message.mentions)


def texts(components: object) -> str:
    """Return all the text in the components of a message that Discord sent back."""
    if isinstance(components, list):
        return "\n".join(texts(component) for component in components)
    if isinstance(components, discord.TextDisplay):
        return components.content
    return texts(getattr(components, "children", []))
