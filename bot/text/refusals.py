"""Why something was turned down, in words that teach."""

from collections.abc import Iterable

from bot.storage.database import StorageError
from bot.tables.refusals import Reason, Refusal, ShutOut
from bot.text.locales import N_, _, ngettext
from bot.text.phrases import listed


class UserError(Exception):
    """A refusal that a cog has already put into words."""


_REASONS = {
    Reason.NO_TABLE: N_("There is no table in this channel. Open one with `/president start`."),
    Reason.TABLE_CLOSED: N_("That table has closed. Open a new one with `/president start`."),
    Reason.CHANNEL_TAKEN: N_(
        "This channel already has a table. `/president table` brings it to the bottom, "
        "and `/president start thread:True` opens another in a thread."
    ),
    Reason.TOO_MANY_TABLES: N_(
        "This server has reached its limit of open tables ({number}). Finish one first."
    ),
    Reason.NOT_SEATED: N_("You are not at this table. Press **Join** to sit down."),
    Reason.LEFT_SEAT: N_("You left this table. Press **Join** to take your seat back."),
    Reason.NOT_HOST: N_("Only the host can do that."),
    Reason.ALREADY_DEALT: N_("The cards are already dealt. That can only be done in the lobby."),
    Reason.NO_ROUND: N_("You hold no cards just now. Wait for the next deal."),
    Reason.TOO_MANY_PLAYERS: N_("Those rules seat at most {number} players, computers included."),
    Reason.TABLE_FULL: N_("The table is full: these rules seat {number}."),
    Reason.TABLE_LOCKED: N_("The host has locked this table, so nobody new can join."),
    Reason.SEATS_GIVEN: N_("This table takes no newcomers."),
    Reason.PLAYED_TO_THE_END: N_("This match is played to its end. **Leave** gives up your own seat."),
    Reason.REMOVED: N_("You were removed from this table."),
    Reason.AWAY_TOO_LONG: N_(
        "You were away for a whole round, so your seat was freed. **Join** brings you back."
    ),
    Reason.NOT_DEALT_IN: N_("Only those dealt in have a say. You join at the next deal."),
    Reason.TOO_MANY_OPENED: N_("You have {number} tables open in this server. Finish or stop one first."),
    Reason.NO_COMPUTER: N_("There is no computer to remove."),
    Reason.NO_SUCH_PLAYER: N_("That player is not at the table any more."),
    Reason.HELD: N_("The tournament is paused."),
    Reason.SHUT_OUT: N_("Discord will not let me post here. Is this a private or a locked thread?"),
    Reason.STALE: N_("The table had already moved on, so that press did nothing."),
    Reason.TOO_LATE: N_("So close! Another move got there first. You keep your cards."),
    Reason.NO_DECREE_NOW: N_(
        "It is too late for that decree: the next round has been dealt, or there is none."
    ),
    Reason.NOT_PRESIDENT: N_("Only the round's winner may make a decree."),
    Reason.DECREE_FORBIDDEN: N_("The house does not allow that decree."),
    Reason.TOO_MANY_DECREES: N_(
        "That would be too many changes: the limit is {number}, a proclamation included. Take one back first."
    ),
    Reason.ALREADY_PLAYED: N_("You have played those deals, and there is no second try."),
    Reason.NO_STARTING_AGAIN: N_("The daily deal cannot be stopped. It waits for you to come back."),
    Reason.MAY_NOT_STOP: N_("Only its players, or a member with Manage Messages, can stop this table."),
    Reason.NO_SLOW_GAME: N_(
        "A slow game needs a server's channel in which I can post, and a table opened when I am not busy."
    ),
}


_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
    "attach_files": N_("Attach Files"),
}


def explain_refusal(refusal: Refusal) -> str:
    if isinstance(refusal, ShutOut) and refusal.lacking:
        return explain_permissions(refusal.lacking)
    if refusal.reason is Reason.TOO_FEW_PLAYERS:
        return ngettext(
            "The game needs {number} more player. Wait for a friend, or press **Add computer**.",
            "The game needs {number} more players. Wait for friends, or press **Add computer**.",
            refusal.number,
        ).format(number=refusal.number)
    return _(_REASONS[refusal.reason]).format(number=refusal.number)


def explain_storage(error: StorageError) -> str:
    if error.full:
        return _(
            "That could not be saved, because the bot's disk is full. Nothing changed. Tell whoever hosts it."
        )
    if error.locked:
        return _(
            "That could not be saved, because the bot's database is locked. Nothing changed. Try again soon."
        )
    return _("The bot's database did not answer. Nothing changed. Try again, or tell whoever hosts it.")


def explain_permissions(missing: Iterable[str]) -> str:
    names = listed(f"**{_(_PERMISSIONS[name])}**" for name in missing)
    return _("I lack a permission in this channel: {names}. Ask a manager to grant it.").format(names=names)
