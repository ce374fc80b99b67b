"""This module explains to a user why their action was refused."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

from bot.db.database import StorageError
from bot.moderation.acts import LONGEST_REASON, Act
from bot.refusals import Reason, Refusal
from bot.text.escaping import escaped
from bot.text.locales import N_, _, ngettext
from bot.text.phrases import countdown, lines, listed, sentences, small
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from engine.options import (
    CARD_OPTIONS,
    EFFECTS,
    LONGEST_POWER_NAME,
    LONGEST_TITLE,
    MOST_POINTS,
    MOST_POWERS,
    MOST_REMOVED_RANKS,
    MOST_SEATS,
    MOST_SPECIAL_CARDS,
    BadOption,
    choices,
)
from engine.rules import CATALOGUE
from engine.rules.powers import POWERS


class UserError(Exception):
    """This is a refusal whose message is already written for the user."""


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
    Reason.NO_TEASING: N_("A manager has turned teasing off."),
    Reason.NOT_IN_PLAY: N_("That must wait until the match is being played."),
    Reason.ALREADY_ORDERED: N_("You have given your order. You get another when this round ends."),
    Reason.NOBODY_TO_ORDER: N_("There is nobody below you to order about."),
    Reason.ORDER_OUTDATED: N_("Things have changed since that list was drawn. Choose again."),
    Reason.ALREADY_REACTED: N_("One at a time! React again when your last has left the table."),
    Reason.MAY_NOT_STOP: N_("Only its players, or a member with Manage Messages, can stop this table."),
    Reason.NO_SLOW_GAME: N_(
        "A slow game needs a server's channel in which I can post, and a table opened when I am not busy."
    ),
    Reason.NO_THREAD_PERMISSION: N_("I lack **Create Public Threads** or **Send Messages in Threads** here."),
    Reason.THREAD_LIMIT: N_("This server has too many open threads. Close some."),
    Reason.CHANNEL_GONE: N_("This channel is gone."),
    Reason.DISCORD_UNREACHABLE: N_("Discord would not make a thread."),
    Reason.TOURNAMENT_OVER: N_("That tournament is over."),
    Reason.NOT_BEGUN: N_("That tournament has not begun."),
    Reason.ALREADY_BEGUN: N_("That tournament has already begun."),
    Reason.TOURNAMENT_FULL: N_("That tournament is full: it takes {number} players."),
    Reason.NOT_ENTERED: N_("You have not signed up for that tournament."),
    Reason.NO_MORE_STAGES: N_("The last stage has been drawn, so it is too late to enter."),
    Reason.KNOCKOUT_UNDER_WAY: N_("A knockout takes nobody once it has begun."),
    Reason.DISQUALIFIED: N_("You were disqualified from that tournament."),
    Reason.NO_SUCH_TABLE: N_("This stage has no such table."),
    Reason.NO_SUCH_TOURNAMENT: N_("I no longer have that tournament."),
    Reason.TOO_MANY_TOURNAMENTS: N_("This server has {number} tournaments open. Finish or cancel one first."),
    Reason.CLASH: N_("You are in another tournament at that time. Withdraw from that one first."),
    Reason.NO_MATCH_TO_PLAY: N_("You have no match waiting just now."),
    Reason.STAGE_UNDER_WAY: N_("This stage is still being played."),
    Reason.REVIEW_QUEUE_FULL: N_(
        "The coach has {number} reviews waiting, and can take no more. Ask again in a minute."
    ),
    Reason.TOO_MANY_REVIEWS: N_(
        "You have {number} reviews on the way. Ask for this one when one of them is done."
    ),
    Reason.RULES_CORRECTED: N_("A rule has been corrected since that round, so the coach cannot follow it."),
    Reason.REVIEW_FAILED: N_("The coach could not finish this review. Please ask again."),
}


_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
    "attach_files": N_("Attach Files"),
}


def explain_refusal(refusal: Refusal) -> str:
    if refusal.permissions:
        return explain_permissions(refusal.permissions)
    if refusal.reason is Reason.TOO_FEW_ENTRANTS:
        return ngettext(
            "{number} more player must sign up first.",
            "{number} more players must sign up first.",
            refusal.number,
        ).format(number=refusal.number)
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


def explain_option(error: BadOption) -> str:
    """Explain a bad rule option, by naming it and the values that it takes."""
    if not error.known:
        guess = get_close_matches(error.key[:40].lower(), CATALOGUE, 1)
        told = _("There is no option called “{key}”.").format(key=escaped(error.key, 40))
        return sentences(told, _("Did you mean `{key}`?").format(key=guess[0])) if guess else told
    values = choices(error.key)
    if len(values) > 4 and isinstance(values[0], int):
        valid = [_("a whole number from {least} to {most}").format(least=values[0], most=values[-1])]
    else:
        valid = [f"`{json.dumps(value)}`" for value in values]
    if error.key in CARD_OPTIONS:
        valid.append(_("or a card such as {card}").format(card='`"3C"`'))
    if list_form := RULE_TEXTS[error.key].list_form:
        limits = {
            "cards": MOST_SPECIAL_CARDS,
            "seats": MOST_SEATS,
            "points": MOST_POINTS,
            "length": LONGEST_TITLE,
            "ranks": MOST_REMOVED_RANKS,
            POWERS.key: MOST_POWERS,
            "effects": listed(f"`{effect}`" for effect in EFFECTS),
            "name": LONGEST_POWER_NAME,
        }
        valid.append(_(list_form).format(**limits))
    told = _("**{name}** (`{key}`) cannot be that. It takes: {values}.")
    return told.format(name=_(RULE_TEXTS[error.key].name), key=error.key, values=listed(valid))


def term(act: Act) -> str:
    return _("Ends {when}").format(when=countdown(act.until)) if act.until else _("For good")


def quoted_reason(act: Act, render: RenderOptions) -> str:
    return f"> {render.text(act.reason, 2 * LONGEST_REASON)}" if act.reason else ""


def explain_bar(bar: Act, render: RenderOptions) -> str:
    told = _("A moderator has barred you from playing here.")
    return lines(told, quoted_reason(bar, render), small(term(bar)))


def explain_hiding(hiding: Act, render: RenderOptions) -> str:
    told = _("A moderator has hidden you from the boards here.")
    return lines(told, quoted_reason(hiding, render), small(term(hiding)))


def concession_warning(tournament: bool) -> str:
    """Warn a player that making a ruling will cost them the match or the tournament."""
    return "⚠️ " + (
        _("You give up winning this tournament.") if tournament else _("You give up winning this match.")
    )
