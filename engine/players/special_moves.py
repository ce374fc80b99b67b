"""Computers choose two special moves by hand-written rules: completing a four, and naming ranks to purge."""

from collections.abc import Sequence
from itertools import combinations

from engine.cards import Card, Hand, Rank, by_rank, card_of, size
from engine.legality import plays_out_of_turn
from engine.players.fouls import leads_to_foul
from engine.players.planning import COUNTS, planner
from engine.plays import Play
from engine.position import Position


def pick_completion(position: Position, seat: int, hand: Hand, plans: bool) -> Play | None:
    """Return a play that completes a four out of turn and leads to no foul, if there is one.

    A seat that `plans` its hand will not break up a run to make it.
    """
    for play in plays_out_of_turn(position, seat, hand):
        if position.rules.foul and leads_to_foul(position, hand, play):
            continue
        plan = planner(position.rules).plan
        if not plans or len(plan(hand - play.cards)) <= len(plan(hand)):
            return play
    return None


_GOING_OUT = 100.0
_BEST_CARD = 2.0
"""A card of the strongest rank is worth this many turns, because it wins the lead."""


def purge_scores(
    position: Position, hand: Hand, rivals: Sequence[int], count: int
) -> dict[tuple[Card, ...], float]:
    """Score a few ways to name `count` ranks, by how many turns each gains on an average rival.

    It is good to name one's own weak ranks and the rivals' strong ones. A key has one card of each rank.
    """
    plans = planner(position.rules)
    order = position.rules.orders[position.revolution][:-1]
    held, unseen = by_rank(hand), by_rank(position.unseen - hand)
    hidden = size(position.unseen - hand) or 1

    def gain(rank: Rank) -> float:
        height = 1 if plans.takes_lead(rank) else order.index(rank) / (len(order) - 1)
        worth = _BEST_CARD * height**4
        saved = len(plans.plan(hand)) - len(plans.plan(hand & ~(255 << 8 * rank)))
        # A short hand is less likely to hold the rank, but gains more from losing it.
        holders = [1 - (1 - cards / hidden) ** COUNTS[unseen[rank]] for cards in rivals]
        theirs = sum(odds * (1 + 3 / cards - worth) for odds, cards in zip(holders, rivals, strict=True))
        return (saved - worth if held[rank] else 0) - theirs / len(rivals)

    gains = {rank: gain(rank) for rank in order}
    own = [rank for rank in order if held[rank]]
    best = sorted(order, key=lambda rank: -gains[rank])
    scores = {ranks: sum(map(gains.__getitem__, ranks)) for ranks in combinations(best[: count + 2], count)}
    if own and len(own) <= count and not held[-1]:
        scores = {tuple(dict.fromkeys((*own, *best)))[:count]: _GOING_OUT}
    return {tuple(card_of(rank, 0) for rank in sorted(ranks)): score for ranks, score in scores.items()}
