"""Which ranks to name for a purge: one's own burdens, and the rivals' best cards."""

from collections.abc import Sequence
from itertools import combinations

from engine.cards import Card, Hand, Rank, by_rank, card_of
from engine.legality import plays_out_of_turn
from engine.players.fouls import leads_to_foul
from engine.players.planning import COUNTS, planner
from engine.plays import Play
from engine.position import Position


def pick_completion(position: Position, seat: int, hand: Hand, plans: bool) -> Play | None:
    """A completion that leads to no foul. A seat that `plans` will not break up a run for it."""
    for play in plays_out_of_turn(position, seat, hand):
        if position.rules.foul and leads_to_foul(position, hand, play):
            continue
        plan = planner(position.rules).plan
        if not plans or len(plan(hand - play.cards)) <= len(plan(hand)):
            return play
    return None


_GOING_OUT = 100.0
_BEST_CARD = 2.0
"""The strongest rank takes a turn to play, and wins this many back."""


def purge_scores(
    position: Position, hand: Hand, rivals: Sequence[int], count: int
) -> dict[tuple[Card, ...], float]:
    """A few ways to name `count` ranks, as a card of each, with the turns that each gains on a rival."""
    plans = planner(position.rules)
    order = position.rules.orders[position.revolution][:-1]
    held, unseen = by_rank(hand), by_rank(position.unseen - hand)
    hidden = sum(map(COUNTS.__getitem__, unseen)) or 1

    def gain(rank: Rank) -> float:
        height = 1 if plans.takes_lead(rank) else order.index(rank) / (len(order) - 1)
        worth = _BEST_CARD * height**4
        saved = len(plans.plan(hand)) - len(plans.plan(hand & ~(255 << 8 * rank)))
        # A short hand is the less likely to hold the rank, but has the more to gain.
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
