"""This module defines how a server setting is declared. The settings themselves are in `settings.py`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, TypeAlias

from pydantic import Field

DiscordId: TypeAlias = Annotated[int, Field(ge=0, lt=1 << 63)]
"""This is the id of a role or a channel, or 0 for none."""


class Control(Enum):
    """A control decides how a setting is chosen, how that choice is checked and how it is put into words."""

    SWITCH = auto()
    MENU = auto()
    """The menu offers the declaration's own `choices`."""
    PACE = auto()
    LANGUAGE = auto()
    HOUR = auto()
    TIME_ZONE = auto()
    CHANNELS = auto()
    POSTING_CHANNEL = auto()
    """The manager chooses one channel, in which they must be able to post themselves."""
    ROLE = auto()
    PRIZE_ROLE = auto()
    """The bot gives this role out, so the manager may not choose one that outranks them."""


class Page(Enum):
    """These are the pages of `/president server` that draw their controls from the declarations."""

    SERVER = auto()
    CHANNELS = auto()
    ROLES = auto()
    DAILY = auto()
    ACTIVITY = auto()


class Needs(Enum):
    """This says what a setting needs in order to work: a server, or the bot as its member.

    The setting is offered only where that holds.
    """

    NOTHING = auto()
    SERVER = auto()
    BOT = auto()


@dataclass(frozen=True, eq=False)
class Setting:
    """This annotates a field of `ServerSettings`, whose type gives its bounds and its default.

    From the two, the bot draws the control, checks the choice, logs the change and can undo it.
    """

    label: str
    control: Control | None = None
    """A field with no control has an editor and log lines of its own, as the house rules do."""
    about: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    page: Page | None = Page.SERVER
    """This is the page that shows the setting.

    If it is None, a feature draws and handles the control itself.
    """
    needs: Needs = Needs.NOTHING
