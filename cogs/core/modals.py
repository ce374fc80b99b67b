"""Forms: the few things that have to be typed or uploaded."""

from typing import NamedTuple

import discord

FILE = "file"
TEXT = "text"
LONGEST_FIELD = 200
"""No field takes more characters than this."""
_LONGEST_TITLE = 45
_FIRST_ID = 1000
"""Discord numbers a form's components from 1, so an id above this is one of ours."""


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
        custom_id=TEXT,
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
