"""This module limits how fast people can press, and what they can type into commands and forms.

Each limit on typing is declared to Discord and checked again here, because a client may ignore it.
"""

import inspect
import time
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.text.locales import _
from bot.text.phrases import any_of
from bot.text.refusals import UserError
from cogs.core.components import TEXT_FIELD
from cogs.core.context import Context
from cogs.core.forms import longest_of

LONGEST_TEXT = 100
"""This limits the length of any text option of a command that declares no limit of its own."""

_TEXT = app_commands.Range[str, 1, LONGEST_TEXT]
_NUMBERS = (discord.AppCommandOptionType.integer, discord.AppCommandOptionType.number)


def limited_signature(method: Callable[..., object]) -> inspect.Signature:
    """Return a command's signature with a length limit on each text option that lacks one."""
    signature = inspect.signature(method)
    parameters = (
        parameter.replace(annotation=_TEXT) if parameter.annotation in (str, str | None) else parameter
        for parameter in signature.parameters.values()
    )
    return signature.replace(parameters=list(parameters))


def require_bounded_numbers(command: app_commands.Command[Any, ..., None]) -> None:
    """Raise at startup if a command's number option has no bounds. No default would suit every number."""
    for option in command.parameters:
        if option.type in _NUMBERS and not option.choices and None in (option.min_value, option.max_value):
            raise TypeError(f"The option {option.name} of {command.name} needs a Range or choices")


def is_within(option: app_commands.Parameter, value: object) -> bool:
    if option.choices:
        return any(choice.value == value for choice in option.choices)
    if option.max_value is None or not isinstance(value, str | int | float):
        return True
    if isinstance(value, str):
        return len(value) <= option.max_value
    return (option.min_value or 0) <= value <= option.max_value


def require_within_limits(ctx: Context) -> None:
    """Refuse a command or a form that holds something beyond its limit, and name that limit."""
    command = ctx.interaction.command
    if isinstance(command, app_commands.Command):
        for name, value in ctx.interaction.namespace:
            if (option := command.get_parameter(name)) and not is_within(option, value):
                raise UserError(_explain(option))
    for field in (item["component"] for item in ctx.data.get("components", [])):
        longest = longest_of(field.get("id", 0))
        if field["custom_id"] == TEXT_FIELD and len(field.get("value") or "") > longest:
            raise UserError(
                _("That is too long. It may have {count} characters at most.").format(count=longest)
            )


def _explain(option: app_commands.Parameter) -> str:
    if option.choices:
        values = any_of(f"`{choice.value}`" for choice in option.choices)
        return _("`{option}` must be {values}.").format(option=option.name, values=values)
    if option.type in _NUMBERS:
        wording = _("`{option}` must be from {least} to {most}.")
        return wording.format(option=option.name, least=option.min_value, most=option.max_value)
    wording = _("`{option}` is too long. It may have {count} characters at most.")
    return wording.format(option=option.name, count=option.max_value)


PRESS_BURST = 100
PRESSES_A_SECOND = 2
_MOST_TRACKED = 10_000


class PressLimit:
    """This limits each user's rate of presses with a token bucket, which is far larger than play needs."""

    def __init__(self) -> None:
        self._full_at: dict[int, float] = {}

    def allows(self, user_id: int) -> bool:
        now = time.monotonic()
        if len(self._full_at) > _MOST_TRACKED:
            self._full_at = {user: at for user, at in self._full_at.items() if at > now}
        full_at = max(self._full_at.get(user_id, now), now) + 1 / PRESSES_A_SECOND
        if full_at - now > PRESS_BURST / PRESSES_A_SECOND:
            return False
        self._full_at[user_id] = full_at
        return True

    def reset(self, user_id: int) -> None:
        """Clear a user's count of presses. An accepted move does this, so that fast play is never limited."""
        self._full_at.pop(user_id, None)
