"""Forms, for the few things that have to be typed or uploaded. A refused form keeps what was typed.

The refusal quotes it, and its button reads the quotation back. So nothing is stored, a restart loses
nothing, and the text need not fit in a `custom_id`.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.text.escaping import escaped, one_line, unescaped
from bot.text.locales import _
from bot.text.phrases import lines, small
from bot.text.render_options import RenderOptions
from cogs.core.components import Screen, Style, button, note, uninked
from cogs.core.context import Context
from cogs.core.modals import Field, form
from cogs.core.refusals import REFUSALS, explain

_REFUSAL_ID = 1000
"""The component id that tells a refusal from any other screen. Messages outlive upgrades, so it stays."""
_QUOTE = "> "
_MOST_KEPT = 400
"""More than any field takes, and little enough to fit a message once it is escaped."""


def typed_lines(typed: str) -> list[str]:
    """The lines that hold something, as a refusal counts and shows them."""
    return [line for written in typed.splitlines() if (line := one_line(written, _MOST_KEPT))]


async def open_form(ctx: Context, custom_id: str, title: str, field: Field, upload: str = "") -> None:
    """Open a form. From a refusal, it holds what was refused."""
    quoted = [line.removeprefix(_QUOTE) for line in _refusal(ctx).split("\n") if line.startswith(_QUOTE)]
    kept = "\n".join(unescaped(uninked(line)) for line in quoted)
    await ctx.ask(form(custom_id, title, field._replace(value=kept or field.value), upload))


@asynccontextmanager
async def keeping_typed(ctx: Context, reopen: str, advice: str = "") -> AsyncIterator[None]:
    """Answer any refusal of a form with what was typed, and a button whose `custom_id` is `reopen`."""
    try:
        yield
    except REFUSALS as error:
        reason = explain(error)

        def draw(render: RenderOptions) -> Screen:
            kept = [] if render.plain else typed_lines(ctx.typed[:_MOST_KEPT])
            quoted = (_QUOTE + escaped(line, _MOST_KEPT) for line in kept)
            screen = note(
                lines(f"⚠️ {reason}", *quoted, small(advice)), button(_("Try again"), reopen, Style.BLUE)
            )
            screen.components[0]["id"] = _REFUSAL_ID
            return screen

        # The editor stays open, since the cure may lie there. Only an earlier refusal is replaced.
        await (ctx.show if _refusal(ctx) else ctx.send)(draw)


def _refusal(ctx: Context) -> str:
    """The text of the message that was pressed, if that is a form's refusal."""
    message = ctx.interaction.message
    first = message.components[0] if message and message.components else None
    return first.content if isinstance(first, discord.TextDisplay) and first.id == _REFUSAL_ID else ""
