"""This module asks the network's policy for a move, with no search."""

from functools import cache

from engine.cards import ONE, Hand, cards_in, hand_of
from engine.events import Kind
from engine.moves import Move, move_of
from engine.players.decisions import Choice, choices_of, decision
from engine.players.endgame import goes_out
from engine.players.fouls import payment_without_foul, plays_without_foul
from engine.players.network.inputs import Inputs
from engine.players.network.layers import floats, policy_logits, shipped_weights, trunk_of
from engine.players.special_moves import purge_scores
from engine.plays import Play
from engine.position import Debt
from engine.views import SeatView


def choose(view: SeatView) -> Move:
    """Return the move that has the highest logit."""
    return move_for(view, next(iter(logits(view))))


def logits(view: SeatView) -> dict[Choice, float]:
    """Return the sensible choices, best first, each with its logit less the best one's."""
    debt = view.debt
    scores = _purges(view, debt) if debt and debt.kind is Kind.NAMED else _ask_network(view)
    best = max(scores.values())
    return {choice: scores[choice] - best for choice in sorted(scores, key=lambda choice: -scores[choice])}


def _ask_network(view: SeatView) -> dict[Choice, float]:
    hands = [_any_cards(count) for count in view.public.counts]
    hands[view.seat] = view.hand
    position = view.public.position_with(hands)
    choices = _without_fouls(view, choices_of(position, view.seat))
    if len(choices) == 1:
        return {choices[0]: 0}
    weights, inputs = shipped_weights(), Inputs([decision(position, view.seat, choices)])
    scores = policy_logits(weights, trunk_of(weights, floats(inputs.known().T)))
    return dict(zip(choices, scores.tolist(), strict=True))


def _purges(view: SeatView, debt: Debt) -> dict[Choice, float]:
    """Score some ways to name ranks. One that would leave only a foul gives its score to its replacement."""
    board = view.public.board
    scores = purge_scores(board, view.hand, view.rivals, debt.cards)
    worst_first = sorted(scores, key=scores.__getitem__)
    return {
        hand_of(payment_without_foul(board, view.hand, debt, cards)): scores[cards] for cards in worst_first
    }


def move_for(view: SeatView, choice: Choice) -> Move:
    return view.payment(cards_in(choice)) if isinstance(choice, int) else move_of(choice)


def _without_fouls(view: SeatView, choices: list[Choice]) -> list[Choice]:
    """Leave out the choices that miss a fair finish or leave only a forbidden one.

    The network has only learned to avoid those, and so it would still make one now and then.
    """
    board, hand = view.public.board, view.hand
    if debt := view.debt:
        payments = (cards_in(choice) for choice in choices if isinstance(choice, int))
        return list(
            dict.fromkeys(hand_of(payment_without_foul(board, hand, debt, cards)) for cards in payments)
        )
    plays = [choice for choice in choices if isinstance(choice, Play)]
    may_finish = (
        sorted(plays, key=lambda play: -play.size)
        if board.rules.owes
        else [p for p in plays if p.cards == hand]
    )
    for play in may_finish:
        if goes_out(board, view.seat, hand, play):
            return [play]
    if board.rules.foul:
        plays = plays_without_foul(board, hand, plays)
    return [*plays, None] if board.pile else [*plays]


@cache
def _any_cards(count: int) -> Hand:
    """Return some hand of this size. The policy reads only the size of a rival's hand, so any will do."""
    return sum(ONE[:count])
