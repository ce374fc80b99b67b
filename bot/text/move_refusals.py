"""This module explains to a player why their move is against the rules."""

from collections.abc import Iterable, Sequence

from bot.refusals import Reason, Refusal
from bot.tables.views import HandView
from bot.text.cards import (
    card_count,
    cards_label,
    play_name,
    rank_count,
    rank_name,
    rank_plural,
    shape_name,
    suits_label,
    with_ranks,
)
from bot.text.locales import _
from bot.text.phrases import sentences
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from bot.text.rules import lock_status
from bot.text.typed_cards import Typed, selections
from engine.cards import JOKER, JOKER_RANK, Card, Rank, card_of, cards_in, copies, hand_of, rank_of
from engine.events import Kind
from engine.legality import fault_as_answer
from engine.moves import Fault, IllegalMove
from engine.plays import QUAD, Play
from engine.position import Lock, Position


class NotHeld(IllegalMove):
    """This is raised when a player types cards that are not all in their hand."""

    def __init__(self, typed: Sequence[Typed]) -> None:
        super().__init__(Fault.NOT_IN_HAND)
        self.typed = typed


def explain_move(illegal: IllegalMove, view: HandView, render: RenderOptions) -> str:
    assert view.seat is not None
    board = view.seat.public.board
    match illegal.fault:
        case Fault.NOT_YOUR_TURN if board.turn is not None:
            name = render.name(view.table.at_seat(board.turn))
            told = _("It is not your turn: {name} is to play.").format(name=name)
            but = _("Out of turn, you can only complete the pile's four of a kind.")
            return sentences(told, but) if board.rules.out_of_turn else told
        case Fault.BAD_CHOICE if (debt := view.seat.debt) and debt.kind is Kind.NAMED:
            return _("First name {ranks} for all to discard.").format(ranks=rank_count(debt.cards))
        case Fault.BAD_CHOICE if debt := view.seat.debt:
            return _("First choose exactly {cards} to part with.").format(cards=card_count(debt.cards))
        case Fault.MUST_LEAD | Fault.LOCKED if board.opening_card:
            told = _("The round opens with {card}: play it, alone or with other cards.")
            return told.format(card=_opening_card(board))
        case Fault.MUST_LEAD:
            return _("You lead, and a leader may not pass. Play any card.")
        case Fault.NOT_IN_HAND:
            typed = illegal.typed if isinstance(illegal, NotHeld) else ()
            removed = explain_removed(board, (card.rank for card in typed))
            return removed or _explain_missing(typed, view.seat.cards())
        case Fault.NOT_A_COMBINATION:
            removed = explain_removed(board, (face.rank for face in illegal.faces))
            return removed or _explain_combination(board, [face.card for face in illegal.faces])
        case Fault.AMBIGUOUS:
            return _("Those cards can be played in more than one way. Which do you mean?")
        case Fault.WRONG_SHAPE | Fault.TOO_WEAK | Fault.LOCKED if illegal.readings and board.pile:
            return explain_answer(board, illegal.readings[0], board.pile)
        case _:
            return explain_refusal(Refusal(Reason.STALE))


def _opening_card(board: Position) -> str:
    return cards_label(cards_in(board.rules.deck & board.opening_card)[:1])


def explain_removed(board: Position, ranks: Iterable[Rank]) -> str:
    """Explain that one of these ranks is not in the deck, or return "" if they all are."""
    removed = [rank for rank in ranks if rank not in board.rules.orders[False]]
    return (
        _("These rules leave the {ranks} out of the deck.").format(ranks=rank_plural(removed[0]))
        if removed
        else ""
    )


def _explain_missing(typed: Sequence[Typed], hand: Sequence[Card]) -> str:
    named = [
        card_of(card.rank, card.suit) for card in typed if card.suit is not None and card.rank != JOKER_RANK
    ]
    if absent := [card for card in dict.fromkeys(named) if card not in hand]:
        return _("You do not hold {cards}.").format(cards=cards_label(absent))
    for rank in dict.fromkeys(card.rank for card in typed):
        if not any(selections([card for card in typed if card.rank == rank], hand)):
            held = cards_label(card for card in hand if rank_of(card) == rank)
            told = _("Of the {ranks}, you hold only {cards}.") if held else _("You hold no {ranks}.")
            return with_ranks(told, rank, cards=held)
    return _("You do not hold all of those cards.")


def _explain_combination(board: Position, cards: Sequence[Card]) -> str:
    shapes = board.rules.shapes
    natural_ranks = {rank_of(card) for card in cards if not hand_of([card]) & shapes.wilds}
    if not shapes.wilds_in_quads and len(cards) >= QUAD and len(natural_ranks) == 1:
        return _("A set of four or more must be all natural cards.")
    if shapes.runs:
        return _("Those cards are neither a set of one rank nor a run of three or more in one suit.")
    return _("Those cards are not a set: they must all be of one rank.")


def brief_reason(illegal: IllegalMove, board: Position) -> str:
    """Say why some cards cannot be played, in few enough words for a button."""
    if board.pile and illegal.fault is Fault.WRONG_SHAPE:
        told = (
            _("You need {shape} or more") if _takes_bigger_sets(board, board.pile) else _("You need {shape}")
        )
        return told.format(shape=shape_name(board.pile))
    if illegal.fault is Fault.TOO_WEAK:
        return _("Too weak")
    if illegal.fault is Fault.LOCKED and board.opening_card:
        return _("You need {shape}").format(shape=_opening_card(board))
    if illegal.fault is Fault.LOCKED and board.pile and illegal.readings[0].size > board.pile.size:
        return _("You need {shape}").format(shape=shape_name(board.pile))
    if illegal.fault is Fault.LOCKED:
        return lock_status(_broken_lock(board, illegal.readings[0]))
    return _("Not a set or a run") if board.rules.shapes.runs else _("Not a set")


def explain_answer(board: Position, play: Play, pile: Play) -> str:
    """Explain why a play cannot go on the pile."""
    fault = fault_as_answer(board, play, pile)
    if duties := [lock for lock in board.locks if lock.one_turn]:
        return _explain_lock(duties[0])
    if play.size > pile.size and fault is not Fault.WRONG_SHAPE:
        return _explain_bigger_set(board, play, pile)
    if fault is Fault.LOCKED:
        return _explain_lock(_broken_lock(board, play))
    told = _explain_strength(board, play, pile)
    return sentences(told, _("A bigger set can answer too.")) if _takes_bigger_sets(board, pile) else told


def _takes_bigger_sets(board: Position, pile: Play) -> bool:
    return bool(board.rules.outnumbers) and not (pile.is_run or board.locks)


def _explain_bigger_set(board: Position, play: Play, pile: Play) -> str:
    if board.locks:
        told = _("That is {play}; a locked pile takes no bigger set, so you need {shape}.")
    else:
        told = _("That is {play}; a bigger set must be at least as strong as {ranks}.")
    return told.format(play=play_name(play), shape=shape_name(pile), ranks=rank_plural(pile.ranks[0]))


def _explain_strength(board: Position, play: Play, pile: Play) -> str:
    if pile.jokers_alone and (play.size, play.is_run) == (pile.size, False):
        return _("That is {play}; no rank beats a joker.").format(play=play_name(play))
    rules = board.rules
    must_clear_it = not all(reaches(pile, 1) for _key, reaches in rules.reaches)
    rank = pile.weakest[board.reversed ^ must_clear_it]
    if any(allows(board, play) for _key, allows in rules.allows_match) and not must_clear_it:
        told = (
            _("That is {play}; the order is reversed, so you need {shape}, {rank} or below.")
            if board.reversed
            else _("That is {play}; you need {shape}, {rank} or above.")
        )
    elif rank == rules.shapes.order[0 if board.reversed else -1]:
        return _explain_top_rank(board, play, pile, rank)
    elif board.reversed:
        told = _("That is {play}; the order is reversed, so you need {shape} below {rank}.")
    else:
        told = _("That is {play}; you need {shape} above {rank}.")
    named = rank_plural(rank) if pile.size > 1 and not pile.is_run else rank_name(rank)
    return told.format(play=play_name(play), shape=shape_name(pile), rank=named)


def _explain_top_rank(board: Position, play: Play, pile: Play, rank: Rank) -> str:
    if board.reversed:
        told = _("That is {play}; the order is reversed, so {ranks} are highest, and no rank beats them.")
    else:
        told = _("That is {play}; {ranks} are highest, and no rank beats them.")
    told = told.format(play=play_name(play), ranks=rank_plural(rank))
    jokers_would = not pile.is_run and copies(board.rules.deck, JOKER) >= pile.size
    return sentences(told, _("Jokers do.")) if jokers_would else told


def _broken_lock(board: Position, play: Play) -> Lock:
    return next(lock for lock in board.locks if not lock.allows(board, play, lock.value))


def _explain_lock(lock: Lock) -> str:
    return _(RULE_TEXTS[lock.rule].lock[1]).format(suits=suits_label(lock.value))
