"""Forms: the few things that have to be typed or uploaded."""

from typing import NamedTuple

import discord

FILE = "file"
TEXT = "text"
_LONGEST_TITLE = 45


class Field(NamedTuple):
    label: str
    about: str = ""
    value: str = ""
    longest: int = 100
    required: bool = True
    several_lines: bool = False


def form(custom_id: str, title: str, field: Field, upload: str = "") -> discord.ui.Modal:
    """A form with one text field, under a place for one file if `upload` labels it."""
    modal = discord.ui.Modal(title=title[:_LONGEST_TITLE], custom_id=custom_id)
    if upload:
        modal.add_item(discord.ui.Label(text=upload, component=discord.ui.FileUpload(custom_id=FILE)))
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=TEXT,
        default=field.value[: field.longest] or None,
        max_length=field.longest,
        required=field.required,
        style=discord.TextStyle.paragraph if field.several_lines else discord.TextStyle.short,
    )
    label = field.label[:_LONGEST_TITLE]
    return modal.add_item(discord.ui.Label(text=label, description=field.about[:100] or None, component=box))
