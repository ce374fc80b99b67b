"""Why something was turned down, in words that teach."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

from bot.storage.database import StorageError
from bot.tables.refusals import Reason, Refusal
from bot.tables.views import HandView
from cogs.locales import N_, _, ngettext
from cogs.words.cards import card_count, play_name, rank_name, rank_plural, shape_name, suits_label
from cogs.words.escaping import escaped
from cogs.words.look import Look
from cogs.words.phrases import listed, sentences
from cogs.words.rule_texts import RULE_TEXTS
from engine.legality import fault_as_answer
from engine.moves import Fault, IllegalMove
from engine.options import LONGEST_TITLE, MOST_POINTS, MOST_SEATS, MOST_SPECIAL_CARDS, BadOption, choices
from engine.plays import Play
from engine.position import Lock, Position
from engine.rules import CATALOGUE


class Objection(Exception):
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
    Reason.REMOVED: N_("You were removed from this table."),
    Reason.AWAY_TOO_LONG: N_(
        "You were away for a whole round, so your seat was freed. **Join** brings you back."
    ),
    Reason.NOT_DEALT_IN: N_("Only those dealt in have a say. You join at the next deal."),
    Reason.TOO_MANY_OPENED: N_("You have {number} tables open in this server. Finish or stop one first."),
    Reason.NO_COMPUTER: N_("There is no computer to remove."),
    Reason.NO_SUCH_PLAYER: N_("That player is not at the table any more."),
    Reason.STALE: N_("The table had already moved on, so that press did nothing."),
    Reason.NO_DECREE_NOW: N_(
        "It is too late for that decree: the next round has been dealt, or there is none."
    ),
    Reason.NOT_PRESIDENT: N_("Only the round's winner may make a decree."),
    Reason.DECREE_FORBIDDEN: N_("This server does not allow that decree."),
    Reason.TOO_MANY_DECREES: N_(
        "That would be too many changes: the limit is {number}, a proclamation included. Take one back first."
    ),
    Reason.MAY_NOT_STOP: N_("Only its players, or a member with Manage Messages, can stop this table."),
}

_LISTS = {
    "wild_cards": N_("ranks or cards such as 2 and JS, making at most {cards} cards in all"),
    "trumps": N_("at most {cards} cards such as JS and JH"),
    "rank_order": N_("or all 13 ranks, weakest first"),
    "points": N_("or up to {seats} whole numbers from −{points} to {points}"),
    "titles": N_("or six titles of at most {length} characters, of which the third is optional"),
}

_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
    "attach_files": N_("Attach Files"),
}


def explain_refusal(refusal: Refusal) -> str:
    if refusal.reason is Reason.TOO_FEW_PLAYERS:
        return ngettext(
            "The game needs {number} more player. Wait for a friend, or press **Add computer**.",
            "The game needs {number} more players. Wait for friends, or press **Add computer**.",
            refusal.number,
        ).format(number=refusal.number)
    return _(_REASONS[refusal.reason]).format(number=refusal.number)


def explain_option(error: BadOption) -> str:
    """Name the option, and the values that it takes."""
    if not error.known:
        guess = get_close_matches(error.key[:40].lower(), CATALOGUE, 1)
        told = _("There is no option called “{key}”.").format(key=escaped(error.key, 40))
        return sentences(told, _("Did you mean `{key}`?").format(key=guess[0])) if guess else told
    values = choices(error.key)
    if len(values) > 4:
        valid = [_("a whole number from {least} to {most}").format(least=values[0], most=values[-1])]
    else:
        valid = [f"`{json.dumps(value)}`" for value in values]
    if error.key in _LISTS:
        limits = {
            "cards": MOST_SPECIAL_CARDS,
            "seats": MOST_SEATS,
            "points": MOST_POINTS,
            "length": LONGEST_TITLE,
        }
        valid.append(_(_LISTS[error.key]).format(**limits))
    told = _("**{name}** (`{key}`) cannot be that. It takes: {values}.")
    return told.format(name=_(RULE_TEXTS[error.key].name), key=error.key, values=listed(valid))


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


def explain_move(illegal: IllegalMove, view: HandView, look: Look) -> str:
    assert view.seat is not None
    board = view.seat.public.board
    match illegal.fault:
        case Fault.NOT_YOUR_TURN if board.turn is not None:
            name = look.name(view.public.table.at_seat(board.turn))
            return _("It is not your turn: {name} is to play.").format(name=name)
        case Fault.BAD_CHOICE if debt := view.seat.debt:
            return _("First choose exactly {cards} to part with.").format(cards=card_count(debt.cards))
        case Fault.MUST_LEAD:
            return _("You lead, and a leader may not pass. Play any card.")
        case Fault.NOT_IN_HAND:
            return _("You do not hold all of those cards.")
        case Fault.NOT_A_COMBINATION:
            return _explain_combination(board)
        case Fault.AMBIGUOUS:
            return _("Those cards can be played in more than one way. Which do you mean?")
        case Fault.WRONG_SHAPE | Fault.TOO_WEAK | Fault.LOCKED if illegal.readings and board.pile:
            return explain_answer(board, illegal.readings[0], board.pile)
        case _:
            return _(_REASONS[Reason.STALE])


def _explain_combination(board: Position) -> str:
    shapes = board.rules.shapes
    if shapes.runs:
        told = _("Those cards are neither a set of one rank nor a run of three or more in one suit.")
    else:
        told = _("Those cards are not a set: they must all be of one rank.")
    if shapes.wilds and not shapes.wilds_in_quads:
        return sentences(told, _("A set of four or more must be all natural cards."))
    return told


def explain_answer(board: Position, play: Play, pile: Play) -> str:
    """Why a play does not go on the pile."""
    if fault_as_answer(board, play, pile) is Fault.LOCKED:
        return _explain_lock(next(lock for lock in board.locks if not lock.allows(board, play, lock.value)))
    if pile.jokers_alone and (play.size, play.is_run) == (pile.size, False):
        return _("That is {play}; no rank beats a joker.").format(play=play_name(play))
    if pile.is_run and not board.rules.options.run_overlap:
        rank = pile.weakest[not board.reversed]
    else:
        rank = pile.weakest[board.reversed]
    if board.reversed:
        told = _("That is {play}; the order is reversed, so you need {shape} below {rank}.")
    else:
        told = _("That is {play}; you need {shape} above {rank}.")
    named = rank_plural(rank) if pile.size > 1 and not pile.is_run else rank_name(rank)
    told = told.format(play=play_name(play), shape=shape_name(pile), rank=named)
    return sentences(told, *map(_explain_lock, board.locks))


def _explain_lock(lock: Lock) -> str:
    if lock.rule == "suit_lock":
        return _("The pile is locked to {suits} until it clears.").format(suits=suits_label(lock.value))
    return _("The pile is number-locked: you must play exactly one rank stronger.")
