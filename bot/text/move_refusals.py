"""Why a move is against the rules, in words that teach."""

from bot.tables.refusals import Reason, Refusal
from bot.tables.views import HandView
from bot.text.cards import card_count, play_name, rank_name, rank_plural, shape_name, suits_label
from bot.text.locales import _
from bot.text.phrases import sentences
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from engine.legality import fault_as_answer
from engine.moves import Fault, IllegalMove
from engine.plays import Play
from engine.position import Lock, Position


def explain_move(illegal: IllegalMove, view: HandView, render: RenderOptions) -> str:
    assert view.seat is not None
    board = view.seat.public.board
    match illegal.fault:
        case Fault.NOT_YOUR_TURN if board.turn is not None:
            name = render.name(view.table.at_seat(board.turn))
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
            return explain_refusal(Refusal(Reason.STALE))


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
    if not all(reaches(pile, 1) for _key, reaches in board.rules.reaches):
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
    return _(RULE_TEXTS[lock.rule].lock[1]).format(suits=suits_label(lock.value))
