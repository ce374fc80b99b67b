"""This is the `normal` player. It is the network with no search, and with some noise in its judgement.

Noise makes it take a second or later choice now and then, as a person does. It never makes it miss a sure way
out, or choose a blunder. The ladder's rungs are the same player with other amounts of noise.
"""

import math
from random import Random

from engine.cards import Card, Hand, hand_of, holds
from engine.events import Kind
from engine.moves import Move
from engine.players import Candidate, best_first, policy
from engine.players.blunders import least_foolish, spare_cards
from engine.players.decisions import Choice
from engine.players.fouls import payment_without_foul
from engine.players.situation import Situation
from engine.position import Debt
from engine.views import SeatView

NOISE = 2.7
"""`normal` samples the policy at this temperature. docs/computers.md says how strong that makes it."""


def choose(view: SeatView) -> Move:
    return analyse(view)[0].move


def analyse(view: SeatView) -> list[Candidate]:
    """List the moves, best first. The noise is seeded by the view, so a view always gives the same list."""
    return with_noise(view, NOISE, Random(hash((view.hand, view.unseen, view.counts, len(view.events)))))


def with_noise(view: SeatView, noise: float, rng: Random, searched: Move | None = None) -> list[Candidate]:
    """List the moves by their logits with noise added. The best that is no blunder is raised to the top.

    `searched` counts as the best, if a search has already found it. Gifts have no noise and no search.
    """
    scores = policy.logits(view)
    best: Choice = next(iter(scores))
    if debt := view.debt:
        best = best if debt.kind is Kind.NAMED else _payment(view, debt, scores)
    elif len(scores) > 1:
        # Sorting by logits with Gumbel noise added samples the moves from the policy, without replacement.
        scores = {choice: logit - noise * math.log(rng.expovariate(1)) for choice, logit in scores.items()}
        liked = sorted(
            scores, key=lambda choice: (policy.move_for(view, choice) != searched, -scores[choice])
        )
        moves = [move for move in liked if not isinstance(move, int)]
        situation = Situation(view.public.board, view.seat, view.hand, view.rivals)
        best = situation.way_out(moves) or least_foolish(situation, moves)
    scores[best] = max(scores.values()) + 1
    return best_first(Candidate(policy.move_for(view, choice), score) for choice, score in scores.items())


def _payment(view: SeatView, debt: Debt, logits: dict[Choice, float]) -> Hand:
    """Choose the cards to give or discard, one at a time: of those that can be spared, the policy's best."""
    board, given = view.public.board, list[Card]()
    payments = [choice for choice in logits if isinstance(choice, int)]
    for owed in range(debt.cards, 0, -1):
        spare = spare_cards(Situation(board, view.seat, view.hand - hand_of(given), view.rivals), owed)
        liked = (card for payment in payments for card in spare if holds(payment, [*given, card]))
        given.append(next(liked, spare[0]))
    return hand_of(payment_without_foul(board, view.hand, debt, given))
