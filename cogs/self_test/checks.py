"""This module lists what the self-test checks, and says what each failure affects and what to do about it.

Like the log and `president doctor`, these words are for the host and for bug reports, so they are in English.
"""

from enum import StrEnum, auto
from typing import NamedTuple


class Check(StrEnum):
    """These values are stored with the last report."""

    PERMISSIONS = auto()
    PRIVATE_REPLY = auto()
    PRIVATE_FOLLOW_UP = auto()
    PRIVATE_AFTER_PRESS = auto()
    HIDES_SOURCE = auto()
    SCREENS = auto()
    FORM = auto()
    EMOJIS = auto()
    UPLOAD = auto()
    FREE_EDITS = auto()
    TOKEN_DELETE = auto()
    PUBLIC_FOLLOW_UP = auto()
    FOLLOW_UP_MENTION = auto()
    PRESSED_EDIT = auto()
    PRESSED_DELETE = auto()
    TOKEN_OUTLIVES = auto()
    TOKEN_LIFETIME = auto()
    CHANNEL_MESSAGE = auto()
    NONCE = auto()
    MENTION = auto()
    EVENTS = auto()
    THREAD = auto()


PRIVACY = (Check.PRIVATE_REPLY, Check.PRIVATE_FOLLOW_UP, Check.PRIVATE_AFTER_PRESS)
BY_CHANNEL = (Check.CHANNEL_MESSAGE, Check.NONCE, Check.MENTION, Check.EVENTS, Check.THREAD)


class About(NamedTuple):
    claim: str
    affects: str
    advice: str


_REPORT = "Save this report and send it with a bug report."
_ADD_BOT = f"Play in servers that have the bot. {_REPORT}"
_NO_HAND = "The bot puts no cards in such a message, so players may get no hand."
_STOP = f"Hold off playing. {_REPORT}"

ABOUT = {
    Check.PERMISSIONS: About(
        "The bot has its permissions here",
        "Tables, pictures or threads do not work in this channel.",
        "Give the bot's role those permissions.",
    ),
    Check.PRIVATE_REPLY: About("A private answer stays private", _NO_HAND, _STOP),
    Check.PRIVATE_FOLLOW_UP: About("A private follow-up stays private", _NO_HAND, _STOP),
    Check.PRIVATE_AFTER_PRESS: About(
        "A follow-up stays private after a press on a public message", _NO_HAND, _ADD_BOT
    ),
    Check.HIDES_SOURCE: About(
        "A public post carries nothing of the private message behind it",
        "A table or a shared result may give away the hand that posted it.",
        _STOP,
    ),
    Check.SCREENS: About(
        "Discord accepts the largest screens", "Those screens come out plain, or not at all.", _REPORT
    ),
    Check.FORM: About(
        "Discord opens a form", "Nobody can type a name or a reason, or import rules.", _REPORT
    ),
    Check.EMOJIS: About(
        "The emojis are uploaded and shown",
        "Cards are shown as text or as names.",
        "After a first start, give the upload a few minutes. Then run `president doctor`.",
    ),
    Check.UPLOAD: About(
        "A picture can be uploaded",
        "Podiums and charts have no picture.",
        "Check that the server allows uploads, and that any proxy passes them on.",
    ),
    Check.FREE_EDITS: About(
        "Edits do not count as follow-ups",
        "Without the bot, tables soon get no new rounds or mentions.",
        _ADD_BOT,
    ),
    Check.TOKEN_DELETE: About("A follow-up can be deleted", "Old hands stay on the screen.", _REPORT),
    Check.PUBLIC_FOLLOW_UP: About(
        "A follow-up can be public",
        "Share does not work here. Without the bot, one message shows the whole match, with no mentions.",
        "Slow mode or AutoMod can cause this, so try again without them.",
    ),
    Check.FOLLOW_UP_MENTION: About(
        "A follow-up can mention a player", "Without the bot, nobody is told of their turn.", _ADD_BOT
    ),
    Check.PRESSED_EDIT: About(
        "A press lets the bot edit the pressed message", "Without the bot, tables stop changing.", _ADD_BOT
    ),
    Check.PRESSED_DELETE: About(
        "A press lets the bot delete the pressed message", "Without the bot, old tables stay.", _ADD_BOT
    ),
    Check.TOKEN_OUTLIVES: About(
        "A token works after its message is deleted",
        "A hand that replaces another stops changing until it is pressed.",
        _REPORT,
    ),
    Check.TOKEN_LIFETIME: About(
        "A token lasts its 15 minutes", "An idle hand may look live when it is out of date.", _REPORT
    ),
    Check.CHANNEL_MESSAGE: About(
        "The bot can post, edit and delete here",
        "Tables do not work in this channel.",
        "Check the channel's permissions and AutoMod.",
    ),
    Check.NONCE: About(
        "A repeated post is made once", "After a network fault, a table may appear twice.", _REPORT
    ),
    Check.MENTION: About("The bot can mention a player", "Nobody is told of their turn.", _REPORT),
    Check.EVENTS: About(
        "The bot hears of new and deleted messages",
        "A buried table does not move down, and a deleted one comes back late.",
        "Check that any gateway proxy passes message events on.",
    ),
    Check.THREAD: About(
        "The bot can open a thread and post in it",
        "Tournaments and tables get no threads here.",
        "Give the bot Create Public Threads and Send Messages in Threads.",
    ),
}
