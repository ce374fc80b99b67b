"""This module asks the network's policy for a move, with no search."""

from functools import cache

from engine.cards import ONE, Hand, cards_in, hand_of
from engine.events import Kind
from engine.moves import Move, move_of
from engine.players import normal
from engine.players.decisions import Choice, choices_of, decision
from engine.players.fouls import payment_without_foul
from engine.players.network.inputs import Inputs
from engine.players.network.layers import Evaluation, shipped_weights
from engine.plays import Play
from engine.views import SeatView


def choose(view: SeatView) -> Move:
    """Return the move that has the highest logit."""
    return move_for(view, next(iter(logits(view))))


def logits(view: SeatView) -> dict[Choice, float]:
    """Return the sensible choices, best first, each with its logit less the best one's."""
    if view.debt and view.debt.kind is Kind.NAMED:
        payments = normal.candidate_payments(view, view.debt.cards)
        scored = {hand_of(cards): score for cards, score in payments.items()}
        choices = _without_blunders(view, list(scored))
        scores = [scored.get(choice, min(scored.values())) for choice in choices if isinstance(choice, int)]
    else:
        hands = [_any_cards(count) for count in view.public.counts]
        hands[view.seat] = view.hand
        position = view.public.position_with(hands)
        choices = _without_blunders(view, choices_of(position, view.seat))
        if len(choices) == 1:
            return {choices[0]: 0}
        scores = Evaluation(
            shipped_weights(), Inputs([decision(position, view.seat, choices)])
        ).logits.tolist()
    best = max(scores)
    return {
        choice: score - best
        for choice, score in sorted(zip(choices, scores, strict=True), key=lambda c: -c[1])
    }


def move_for(view: SeatView, choice: Choice) -> Move:
    return view.payment(cards_in(choice)) if isinstance(choice, int) else move_of(choice)


def _without_blunders(view: SeatView, choices: list[Choice]) -> list[Choice]:
    """Leave out the choices that miss a fair finish or leave only a forbidden one, as `normal` does.

    The network has only learned to avoid those, and so it would still make one now and then.
    """
    board, hand = view.public.board, view.hand
    if debt := view.debt:
        payments = (cards_in(choice) for choice in choices if isinstance(choice, int))
        return list(
            dict.fromkeys(hand_of(payment_without_foul(board, hand, debt, cards)) for cards in payments)
        )
    return list(
        normal.candidate_moves(board, hand, [choice for choice in choices if isinstance(choice, Play)])
    )


@cache
def _any_cards(count: int) -> Hand:
    """Return some hand of this size. The policy reads only the size of a rival's hand, so any will do."""
    return sum(ONE[:count])
