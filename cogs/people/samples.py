"""This module offers the self-test a person's own screens."""

from bot.people.people import Preferences
from cogs.core.samples import Samples
from cogs.people.invitations import MOST_AT_ONCE, invite_screen
from cogs.people.preferences import settings_screen
from cogs.people.privacy import forget_screen, privacy_screen


def samples() -> Samples:
    return {
        "settings": lambda render: settings_screen(Preferences(), None, 1 << 60, pinged=True),
        "invite": lambda render: invite_screen(1, MOST_AT_ONCE),
        "privacy": lambda render: privacy_screen(None, has_bot=True),
        "confirmation": lambda render: forget_screen(),
    }
