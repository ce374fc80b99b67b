"""This module sizes up one seat's hand by counting cards: its groups, and how easily each can be beaten.

Only what the seat may know is read: its own hand, the unseen cards, and how many cards each rival holds.
"""

from collections.abc import Sequence
from functools import cached_property

from engine.cards import JOKER_RANK, SPADES, THREE, Hand, by_rank, card_of, mask_of, size
from engine.players.endgame import WaysOut, cards_held
from engine.players.planning import BIG_CLEARER, CLEARER, COUNTS, LONE_JOKER, RUN, TRUMP, Group, planner
from engine.plays import QUAD, Play, suits_in
from engine.position import Position

_TIERS = 10
"""A group's tier runs from 0, which no unseen cards beat, to 9, which nearly all of them do."""

_SPADE_THREE = mask_of([card_of(THREE, SPADES)])
_BY_THREATS = (0, 1, 2, 3, 3)
"""These are the tiers of groups with few threats. With more, the share of stronger cards sets the tier."""


def _tier(threats: int, share_above: float) -> int:
    return _BY_THREATS[threats] if threats < len(_BY_THREATS) else min(4 + int(share_above * 6), _TIERS - 1)


class UnseenCards:
    """This counts the unseen cards by strength in one rank order, to tell how easily a group is beaten."""

    def __init__(self, position: Position, others: Hand, longest: int, reversed_order: bool) -> None:
        """Count the cards `others`. `longest` is the most cards that any rival holds."""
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

    def tier(self, group: Group) -> int:
        """Return the tier of a group in the hand. A transparent set is never hard to be rid of."""
        tier = self.tier_on_pile(group)
        return min(tier, 3) if group.transparent else tier

    def _sizes_held(self, sets: set[tuple[int, int]]) -> set[int]:
        """Return the sizes of the sets that a rival might hold. Each of `sets` is a rank and a size."""
        return {cards for rank, cards in sets if cards <= min(COUNTS[self._holdings[rank]], self._longest)}

    def _other_threats(self, group: Group) -> int:
        """Count the answers that need not be stronger, such as matches, completions and bigger sets."""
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
        """Return the share of the unseen cards that outrank a group."""
        return sum(self._counts[self._strengths[group.weakest[self._reversed]] + 1 :]) / self._total

    def tier_on_pile(self, group: Group) -> int:
        """Return a group's tier once it is the pile."""
        kind, cards = group.kind, group.size
        if kind == TRUMP:
            return 0
        if kind == LONE_JOKER:
            return min(self._joker_threats + self._trumps + self._other_threats(group), 3)
        above = self._counts[self._strengths[group.weakest[self._reversed]] + 1 :]
        share = sum(above) / self._total
        if kind in (CLEARER, BIG_CLEARER):
            return min(int(share * 6), 5)
        if cards == 1:
            return _tier(sum(above) + self._trumps + self._other_threats(group), share)
        if cards > self._longest:
            return int(self._trumps) + (0 if kind == RUN else self._other_threats(group))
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
        """Return a set's tier when only its own suits may follow it."""
        wanted = mask_of(suits_in(play.suits)) & 0x55
        stronger = self._order[self._strengths[play.ranks[0]] + 1 : -1]
        threats = sum(
            (self._holdings[rank] | self._holdings[rank] >> 1) & wanted == wanted for rank in stronger
        )
        return _tier(threats + self._counts[-1] + self._trumps, 0.3)


SURE, LIKELY, OPEN = range(3)
"""These say how likely a move is to hold the lead."""


def _hold_for(group: Group, tier: int) -> int:
    if tier == 0 or group.kind in (CLEARER, BIG_CLEARER):
        return SURE
    return LIKELY if tier <= 2 else OPEN


_WEAK = 1 / 3
"""A group is weak if at least this share of the unseen cards outranks it."""
_JOINED_BY_WILD = 3
"""One wild card may get rid of this many groups, by joining them into a run."""


class Situation:
    """A situation is one seat's hand and what it knows at one moment."""

    def __init__(self, position: Position, seat: int, hand: Hand, rivals: Sequence[int]) -> None:
        """Plan the hand. `rivals` has the number of cards of each other seat that is still in."""
        self.position, self.hand, self.rivals = position, hand, rivals
        self._planner = planner(position.rules)
        self.others = position.unseen - hand
        self._by_order: dict[bool, UnseenCards] = {}
        # The hand is rated in the lasting order, since it outlives a reversal of this pile alone.
        self._unseen = self._counted(position.revolution)
        self.groups = self._planner.plan(hand)
        self.seat = seat

    @cached_property
    def held(self) -> dict[int, int]:
        """Map each rival's seat to the number of cards that they hold."""
        return cards_held(self.position, self.seat, self.rivals)

    def hold(self, play: Play) -> int:
        """Return how likely a play is to hold the lead."""
        group = self._planner.group_of(play)
        return _hold_for(group, self._tier_once_played(play, group))

    def hold_of(self, group: Group) -> int:
        """Return how likely a group would be to hold the lead, if it were led."""
        return _hold_for(group, self._unseen.tier(group))

    def beatable(self, groups: Sequence[Group]) -> int:
        """Count the groups that a rival might beat."""
        return sum(self.hold_of(group) != SURE for group in groups)

    def is_weak(self, group: Group) -> bool:
        """Say whether a group has no power, and many of the unseen cards outrank it."""
        return group.kind <= RUN and not group.transparent and self._unseen.share_above(group) >= _WEAK

    def flips(self, play: Play) -> bool:
        return self._planner.group_of(play).flips

    def left_by(self, play: Play) -> tuple[Group, ...]:
        return self._planner.plan(self.hand - play.cards)

    def sheds(self, play: Play) -> bool:
        """Say whether a play leaves fewer groups."""
        return len(self.left_by(play)) < len(self.groups)

    def tiers_lost_by_revolution(self, groups: Sequence[Group]) -> int:
        turned = self._counted(not self.position.revolution)
        return sum(turned.tier(group) - self._unseen.tier(group) for group in groups)

    def way_out(self, moves: Sequence[Play | None]) -> Play | None:
        """Return a play that is sure to keep the lead, and leaves only more such plays and a fair finish."""
        rules, hand = self.position.rules, self.hand
        # The last play may be beatable. A gift or a skip gets rid of one more group, and a wild card can join
        # several.
        most = 1 + bool(rules.owes) + bool(rules.skips) + size(hand & rules.shapes.wilds) * _JOINED_BY_WILD
        if self.beatable(self.groups) > most + 1:
            return None
        plays = [play for play in moves if play and self.beatable(self.left_by(play)) <= most]
        plays.sort(key=lambda play: (play.stand_ins, play.has_joker, -play.size))
        return WaysOut(self.position, self.seat, self.others, self.held).first_play(hand, plays)

    def _counted(self, reversed_order: bool) -> UnseenCards:
        if reversed_order not in self._by_order:
            self._by_order[reversed_order] = UnseenCards(
                self.position, self.others, max(self.rivals), reversed_order
            )
        return self._by_order[reversed_order]

    def _tier_once_played(self, play: Play, group: Group) -> int:
        position, pile = self.position, self.position.pile
        unseen = self._counted(position.reversed ^ group.flips ^ group.turns_pile)
        if pile and any(grants(position, play) for _, grants in position.rules.privilege):
            if group.kind < RUN and self._is_transparent(play, pile):
                return unseen.tier_on_pile(self._planner.group_of(pile))
            return 0
        if pile and play.ranks == pile.ranks and position.rules.options.matching == "match_clears":
            return 0
        tier = unseen.tier_on_pile(group)
        locked = position.locks and position.lasting_locks()
        if group.kind < RUN and not play.has_joker and (locked or self._starts_lock(play)):
            return min(tier, unseen.locked_tier(play))
        return tier

    def _is_transparent(self, play: Play, pile: Play) -> bool:
        """Say whether a privileged play leaves the pile to be beaten.

        A play of the pile's own rank does not count, since it may complete a four.
        """
        return self._planner.group_of(play).transparent and play.ranks[0] != pile.ranks[0]

    def _starts_lock(self, play: Play) -> bool:
        position, pile = self.position, self.position.pile
        if pile is None or play.suits != pile.suits or position.locks:
            return False
        options = position.rules.options
        strict = options.strict_lock and position.strength(play) == position.strength(pile) + 1
        return (options.suit_lock or strict) and not play.has_joker and not pile.has_joker
