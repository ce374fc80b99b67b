"""Counting cards: how a group stands against those that a seat has not seen."""

from engine.cards import JOKER_RANK, SPADES, THREE, Hand, by_rank, card_of, mask_of, size
from engine.players.planning import BIG_SWEEPER, COUNTS, LONE_JOKER, RUN, SWEEPER, TRUMP, Group, planner
from engine.plays import QUAD, Play, suits_in
from engine.position import Position

TIERS = 10
"""From 0, which nothing unseen can beat, to 9, which nearly everything does."""

_SPADE_THREE = mask_of([card_of(THREE, SPADES)])
_BY_THREATS = (0, 1, 2, 3, 3)


def _tier(threats: int, share_above: float) -> int:
    return _BY_THREATS[threats] if threats < len(_BY_THREATS) else min(4 + int(share_above * 6), TIERS - 1)


class Count:
    """The unseen cards, by strength in one rank order."""

    __slots__ = (
        "_counts",
        "_holdings",
        "_joker_threats",
        "_longest",
        "_order",
        "_reversed",
        "_rules",
        "_strengths",
        "_total",
        "_transparent",
        "_trumps",
        "_wilds",
        "codes",
    )

    def __init__(self, position: Position, others: Hand, longest: int, reversed_order: bool) -> None:
        """`longest` is the most cards that any rival holds."""
        self._rules = rules = position.rules
        plans = planner(rules)
        self._holdings = holdings = by_rank(others)
        self._order = rules.orders[reversed_order]
        self._strengths = rules.strengths[reversed_order]
        self._reversed = reversed_order
        self._counts = [COUNTS[holdings[rank]] for rank in self._order]
        self._counts[-1] = holdings[JOKER_RANK]
        self._total = sum(self._counts) or 1
        self._longest = longest
        self._wilds = size(others & rules.shapes.wilds) if others & rules.shapes.wilds else 0
        self._trumps = bool(others & rules.trumps or (plans.sweeps and self._sizes_held(plans.sweeps)))
        self._transparent = self._sizes_held(plans.transparent) if plans.transparent else ()
        self._joker_threats = bool(rules.options.spade_three and others & _SPADE_THREE)
        self.codes: dict[Group, int] = {}

    def code(self, group: Group) -> int:
        """A group's kind and tier as one number."""
        code = self.codes.get(group)
        if code is None:
            tier = self.tier_on_pile(group)
            # A transparent set is never hard to be rid of.
            code = self.codes[group] = group.kind * TIERS + (min(tier, 3) if group.transparent else tier)
        return code

    def _sizes_held(self, sets: set[tuple[int, int]]) -> set[int]:
        """The sizes of those sets, each a rank and a size, that a rival might hold."""
        return {cards for rank, cards in sets if cards <= min(COUNTS[self._holdings[rank]], self._longest)}

    def _other_threats(self, group: Group) -> int:
        """The answers that need not be stronger: matches, completions, and bigger or transparent sets."""
        options, cards, rank = self._rules.options, group.size, group.weakest[0]
        threats = int(cards in self._transparent)
        if self._rules.allows_match and cards <= self._longest:
            threats += self._counts[self._strengths[rank]] // cards
        elif options.suit_order and rank != JOKER_RANK and cards <= self._longest:
            holding = self._holdings[rank]
            threats += COUNTS[holding] >= cards and holding > by_rank(group.cards)[rank]
        if options.complete_four and rank != JOKER_RANK and 1 < cards < QUAD:
            threats += COUNTS[self._holdings[rank]] >= QUAD - cards <= self._longest
        if options.bigger_sets != "off" and cards < self._longest:
            counts = self._counts[0 if options.bigger_sets == "any" else self._strengths[rank] :]
            threats += (sum(count + self._wilds > cards for count in counts if count) + cards - 1) // cards
        return threats

    def share_above(self, group: Group) -> float:
        """The share of the unseen cards that outrank a group."""
        return sum(self._counts[self._strengths[group.weakest[self._reversed]] + 1 :]) / self._total

    def tier_on_pile(self, group: Group) -> int:
        """How easily a group is beaten once it is the pile."""
        kind, cards = group.kind, group.size
        if kind == TRUMP:
            return 0
        if kind == LONE_JOKER:
            return min(self._joker_threats + self._trumps + self._other_threats(group), 3)
        above = self._counts[self._strengths[group.weakest[self._reversed]] + 1 :]
        share = sum(above) / self._total
        if kind in (SWEEPER, BIG_SWEEPER):
            return min(int(share * 6), 5)
        if cards == 1:
            return _tier(sum(above) + self._trumps + self._other_threats(group), share)
        if cards > self._longest:
            return int(self._trumps) + (kind != RUN and self._other_threats(group))
        if kind == RUN:
            return max(self._trumps, min(int(share * 5) + 1, 5) if sum(above) >= cards else 0)
        # One rival must hold the whole answer, so a rank with cards to spare threatens more.
        threats = sum(
            [
                1 + (count >= cards) + (count > cards)
                for count in above
                if count and count + self._wilds >= cards
            ]
        )
        threats = (threats + cards - 2) // (cards - 1) if cards <= QUAD else min(threats, 1)
        return _tier(threats + self._trumps + self._other_threats(group), share)

    def locked_tier(self, play: Play) -> int:
        """A set's tier when only its own suits may follow."""
        wanted = mask_of(suits_in(play.suits)) & 0x55
        stronger = self._order[self._strengths[play.ranks[0]] + 1 : -1]
        threats = sum(
            (self._holdings[rank] | self._holdings[rank] >> 1) & wanted == wanted for rank in stronger
        )
        return _tier(threats + self._counts[-1] + self._trumps, 0.3)
