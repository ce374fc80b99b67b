"""The ways in which the real Discord might differ from what the bot assumes. Put one in `World.quirks`."""

from enum import Enum, auto


class Quirk(Enum):
    PUBLIC_REPLIES = auto()
    """A first response that asks to be private is shown to everyone."""
    PUBLIC_FOLLOW_UPS = auto()
    """So is a private follow-up, where `@original` is private."""
    PUBLIC_AFTER_PRESS = auto()
    """So is a private follow-up, where `@original` is public."""
    PRIVATE_FOLLOW_UPS = auto()
    QUOTES_SOURCE = auto()
    """A public follow-up comes with a copy of `@original`."""
    SMALL_SCREENS = auto()
    """A message may have 15 buttons."""
    NO_FORMS = auto()
    STRIPS_EMOJIS = auto()
    NO_UPLOADS = auto()
    EDITS_ARE_FOLLOW_UPS = auto()
    NO_FOLLOW_UP_DELETES = auto()
    SILENT_FOLLOW_UPS = auto()
    NO_PRESSED_EDITS = auto()
    NO_PRESSED_DELETES = auto()
    TOKEN_DIES_WITH_ORIGINAL = auto()
    SHORT_TOKENS = auto()
    """A token lasts ten minutes."""
    NO_CHANNEL_EDITS = auto()
    IGNORES_NONCES = auto()
    SILENT_POSTS = auto()
    NO_MESSAGE_EVENTS = auto()
    NO_THREADS = auto()
    FEWER_PERMISSIONS = auto()
    """The bot lacks Attach Files and Manage Threads."""
