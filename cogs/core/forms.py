"""This module builds and opens forms (modals), and keeps what was typed into a form that is refused."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import discord

from bot.text.escaping import escaped, one_line
from bot.text.locales import _
from bot.text.phrases import lines, small
from bot.text.render_options import RenderOptions
from cogs.core.components import TEXT_FIELD, Screen, Style, button, note
from cogs.core.context import Context
from cogs.core.errors import REFUSALS, explain

FILE = "file"
LONGEST_FIELD = 200
"""No field takes more characters than this."""
_LONGEST_TITLE = 45
_FIRST_ID = 1000
"""The ids of our text fields start above this, because Discord numbers a form's components from 1."""


class Field(NamedTuple):
    label: str
    about: str = ""
    value: str = ""
    longest: int = 100
    required: bool = True
    several_lines: bool = False


def form(custom_id: str, title: str, field: Field, upload: str = "") -> discord.ui.Modal:
    """Build a form with one text field, and a file upload above it if `upload` gives a label.

    Discord sends the field's numeric id back with what was typed, so the id carries the field's limit.
    """
    longest = min(field.longest, LONGEST_FIELD)
    modal = discord.ui.Modal(title=title[:_LONGEST_TITLE], custom_id=custom_id)
    if upload:
        modal.add_item(discord.ui.Label(text=upload, component=discord.ui.FileUpload(custom_id=FILE)))
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=TEXT_FIELD,
        id=_FIRST_ID + longest,
        default=field.value[:longest] or None,
        max_length=longest,
        required=field.required,
        style=discord.TextStyle.paragraph if field.several_lines else discord.TextStyle.short,
    )
    label = field.label[:_LONGEST_TITLE]
    return modal.add_item(discord.ui.Label(text=label, description=field.about[:100] or None, component=box))


def longest_of(field_id: int) -> int:
    """Return the length limit of a submitted text field, which is encoded in the field's numeric id."""
    return min(field_id - _FIRST_ID, LONGEST_FIELD) if field_id > _FIRST_ID else LONGEST_FIELD


_MOST_DRAFTS = 1000
"""At most this many refused forms are kept in memory. The refusal message also quotes the text."""
_QUOTE = "> "
_MOST_KEPT = 400
"""This many typed characters are kept. It is more than any field takes, and fits a message when escaped."""


def typed_lines(typed: str) -> list[str]:
    """Return the lines of typed text that are not blank, each cleaned and cut to length."""
    return [line for written in typed.splitlines() if (line := one_line(written, _MOST_KEPT))]


async def open_form(ctx: Context, custom_id: str, title: str, field: Field, upload: str = "") -> None:
    """Open a form. If it is opened from a refusal, fill it with the text that was refused."""
    kept = ctx.drafts.get(ctx.private_message_id or 0, "")
    await ctx.ask(form(custom_id, title, field._replace(value=kept or field.value), upload))


@asynccontextmanager
async def retry_on_refusal(ctx: Context, reopen: str, advice: str = "") -> AsyncIterator[None]:
    """Catch a refusal of a form, and answer with the reason, the typed text and a Try again button.

    `reopen` is the `custom_id` of that button.
    """
    try:
        yield
    except REFUSALS as error:
        reason = explain(error)

        def draw(render: RenderOptions) -> Screen:
            kept = [] if render.plain else typed_lines(ctx.typed[:_MOST_KEPT])
            quoted = (_QUOTE + escaped(line, _MOST_KEPT) for line in kept)
            return note(
                lines(f"⚠️ {reason}", *quoted, small(advice)), button(_("Try again"), reopen, Style.BLUE)
            )

        # The editor stays open, since the user may need it to fix the problem. Only an earlier refusal is
        # replaced.
        if message_id := await (ctx.show if ctx.private_message_id in ctx.drafts else ctx.send)(draw):
            ctx.drafts[message_id] = ctx.typed[:_MOST_KEPT]
            if len(ctx.drafts) > _MOST_DRAFTS:
                ctx.drafts.popitem(last=False)
    else:
        ctx.drafts.pop(ctx.private_message_id or 0, None)
