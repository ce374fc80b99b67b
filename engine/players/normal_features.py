"""This module describes each move to `normal` as a few features of the move and of the hand that it leaves.

A feature is an index into the weights. Only what the seat may know is read: its own hand, the unseen cards,
and how many cards each rival holds. After a change here, run `python -m tools.train_normal` again.
"""

from collections.abc import Sequence
from functools import cached_property
from math import prod

from engine.cards import (
    DIAMONDS,
    JOKER_RANK,
    ONE,
    SPADES,
    THREE,
    Card,
    Hand,
    by_rank,
    card_of,
    mask_of,
    rank_of,
    size,
)
from engine.players.endgame import cards_held
from engine.players.fouls import is_foul
from engine.players.planning import (
    BIG_SWEEPER,
    COUNTS,
    KINDS,
    LONE_JOKER,
    RUN,
    SWEEPER,
    TRUMP,
    Group,
    planner,
)
from engine.plays import QUAD, Play, suits_in
from engine.position import Position

TIERS = 10
"""A group's tier runs from 0, which no unseen cards beat, to 9, which nearly all of them do."""

_SPADE_THREE = mask_of([card_of(THREE, SPADES)])
_BY_THREATS = (0, 1, 2, 3, 3)


def _tier(threats: int, share_above: float) -> int:
    return _BY_THREATS[threats] if threats < len(_BY_THREATS) else min(4 + int(share_above * 6), TIERS - 1)


class UnseenCards:
    """This counts the unseen cards by strength in one rank order, to tell how easily a group is beaten."""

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
        self.codes: dict[Group, int] = {}

    def code(self, group: Group) -> int:
        """Return a group's kind and tier as one number."""
        code = self.codes.get(group)
        if code is None:
            tier = self.tier_on_pile(group)
            # A transparent set is never hard to be rid of.
            code = self.codes[group] = group.kind * TIERS + (min(tier, 3) if group.transparent else tier)
        return code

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
        if kind in (SWEEPER, BIG_SWEEPER):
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


_CODES = len(KINDS) * TIERS
SURE, LIKELY, OPEN, PASSING = _HOLDS = range(4)
"""These say how likely a move is to hold the lead."""

_sizes: list[int] = []


def _block(*shape: int) -> int:
    """Reserve indices for one family of features, and return the first."""
    _sizes.append(prod(shape))
    return sum(_sizes[:-1])


_LEFT = _block(3, _CODES)  # This marks each group that is left, by how many are left.
_PLAYED = _block(2, 2, _CODES)  # This marks the group played, as a lead or not, and early or late.
_BALANCE = _block(len(_HOLDS), 2, 6, 4)  # This sets the losing groups left against the winning ones.
_WAY_OUT = _block(len(_HOLDS), 4, 4)  # This counts the beatable groups left, and the weak ones.
_DANGER = _block(len(_HOLDS), 2, 4, 3)  # This has the shortest rival hand, and the number of rivals.
_FEEDS = _block(3, 3, 3)  # This says whether a rival could go out on this shape.
_PASS = _block(2, 3, 4)  # This says if a pass locks out, whose pile it is and who may yet answer.
_LAST_WORD = _block(len(_HOLDS), 2, 4)  # This counts the seats that are yet to answer a play.
_LOCK = _block(3, 2)  # This says whether a new lock is on a set, or on a suit whose top card is ours.
_ORDER = _block(2, 4, 5)  # This says which group a play comes from, counting from the weakest.
_SPLIT = _block(2, 2, 4)  # This says how the number of groups changes, with or without a wild card.
_FLIP = _block(4)
_BACKED = _block(2, 3, 3)  # This rates the best group of the play's size that could win the lead back.
_FOUL_LEFT = _block(1)
_KEPT = _block(_CODES)  # This marks each group that is left after a gift.
_KEPT_GROUPS = _block(3)  # This says how a gift changes the number of groups.
_GIVEN = _block(TIERS + 2)  # This marks the card that is given.
FEATURES = sum(_sizes)


def _hold_for(code: int) -> int:
    kind, tier = divmod(code, TIERS)
    if tier == 0 or kind in (SWEEPER, BIG_SWEEPER):
        return SURE
    return LIKELY if tier <= 2 else OPEN


_HOLD = [_hold_for(code) for code in range(_CODES)]
_WEAK = 1 / 3
_SHORTEST = (0, 0, 1, 2, 2)
_SPECIAL_GIFTS = {card_of(THREE, DIAMONDS): TIERS, card_of(THREE, SPADES): TIERS + 1}


class Situation:
    """A situation is one seat's hand and what it knows at one moment. It gives the features of each move."""

    def __init__(self, position: Position, seat: int, hand: Hand, rivals: Sequence[int]) -> None:
        """Plan the hand. `rivals` has the number of cards of each other seat that is still in."""
        self.position, self.hand, self.rivals = position, hand, rivals
        self._planner = planner(position.rules)
        self.others = position.unseen - hand
        self._counts: dict[bool, UnseenCards] = {}
        # The hand is rated in the lasting order, since it outlives a reversal of this pile alone.
        self._count = self._counted(position.revolution)
        self.groups = self._planner.plan(hand)
        self._leading = position.pile is None
        shortest = min(rivals)
        self._danger = (_SHORTEST[shortest] if shortest < len(_SHORTEST) else 3) * 3 + min(len(rivals), 3) - 1
        self._in_play = position.still_in & ~(position.locked_out | 1 << seat)
        self.seat = seat

    @cached_property
    def held(self) -> dict[int, int]:
        """Map each rival's seat to the number of cards that they hold."""
        return cards_held(self.position, self.seat, self.rivals)

    def hold(self, play: Play) -> int:
        """Return how likely a play is to hold the lead."""
        return _HOLD[self._code(play, self._planner.group_of(play))]

    def hold_of(self, group: Group) -> int:
        """Return how likely a group would be to hold the lead, if it were led."""
        return _HOLD[self._count.code(group)]

    def beatable(self, groups: Sequence[Group]) -> int:
        """Count the groups that a rival might beat."""
        return len(groups) - [_HOLD[code] for code in map(self._count.code, groups)].count(SURE)

    def beatable_after(self, play: Play) -> int:
        return self.beatable(self.left_by(play))

    def is_weak(self, group: Group) -> bool:
        """Say whether a group has no power, and many of the unseen cards outrank it."""
        return group.kind <= RUN and not group.transparent and self._count.share_above(group) >= _WEAK

    def flips(self, play: Play) -> bool:
        return self._planner.group_of(play).flips

    def left_by(self, play: Play) -> tuple[Group, ...]:
        return self._planner.plan(self.hand - play.cards)

    def sheds(self, play: Play) -> bool:
        """Say whether a play leaves fewer groups."""
        return len(self.left_by(play)) < len(self.groups)

    def tiers_lost_by_revolution(self, groups: Sequence[Group]) -> int:
        turned = self._counted(not self.position.revolution)
        return sum(turned.code(group) - self._count.code(group) for group in groups)

    def of_pass(self) -> list[int]:
        position = self.position
        owner = 0 if position.owner == self.seat else 1 if position.still_in >> position.owner & 1 else 2
        waiting = min((self._in_play & ~(position.passed | 1 << position.owner)).bit_count(), 3)
        features = self._left(list(map(self._count.code, self.groups)), PASSING)
        features.append(_PASS + (bool(position.rules.locks_out) * 3 + owner) * 4 + waiting)
        return features

    def of_play(self, play: Play) -> list[int]:
        position, leading, groups = self.position, self._leading, self.groups
        group, count = self._planner.group_of(play), self._count
        if group.flips:
            count = self._counted(not position.revolution)
        left = self._planner.plan(self.hand - play.cards)
        code = self._code(play, group)
        hold = _HOLD[code] if self._in_play else SURE
        codes = list(map(count.code, left))
        features = self._left(codes, hold)

        flipped, strengths = position.revolution, position.rules.strengths[position.revolution]
        strength = strengths[play.weakest[flipped]]
        weaker, backing = 0, OPEN
        for other, other_code in zip(left, codes, strict=True):
            if strengths[other.weakest[flipped]] < strength:
                weaker += 1
            elif other.size == play.size and other.kind != RUN:
                backing = min(backing, _HOLD[other_code])
        shortest = min(self.rivals)
        feeds = 0 if play.size in self.rivals else 1 if play.size > shortest else 2
        features += (
            _PLAYED + (leading * 2 + (len(left) < 4)) * _CODES + code,
            _FEEDS + (hold * 3 + feeds) * 3 + min(len(self.rivals), 3) - 1,
            _LAST_WORD + (hold * 2 + bool(position.rules.locks_out)) * 4 + min(self._in_play.bit_count(), 3),
            _ORDER + (leading * 4 + min(weaker, 3)) * 5 + min(len(left), 5) - 1,
            _SPLIT + (leading * 2 + bool(play.stand_ins)) * 4 + max(0, min(len(left) - len(groups) + 2, 3)),
            _BACKED + (leading * 3 + hold) * 3 + backing,
        )
        if group.flips:
            features.append(_FLIP + min(len(left) // 2, 3))
        if self._starts_lock(play):
            features.append(_LOCK + self._lock_kind(play) * 2 + (len(left) < 4))
        if position.rules.foul and self._only_fouls(left):
            features.append(_FOUL_LEFT)
        return features

    def of_gift(self, card: Card) -> list[int]:
        left, count = self._planner.plan(self.hand - ONE[card]), self._count
        rank = rank_of(card)
        tier = 0 if rank == JOKER_RANK else count.code(Group(0, 1, (rank, rank), ONE[card]))
        features = [_KEPT + count.code(group) for group in left]
        features += (_KEPT_GROUPS + max(0, min(len(left) - len(self.groups) + 1, 2)), _GIVEN + tier)
        return [*features, _GIVEN + _SPECIAL_GIFTS[card]] if card in _SPECIAL_GIFTS else features

    def _counted(self, reversed_order: bool) -> UnseenCards:
        if reversed_order not in self._counts:
            self._counts[reversed_order] = UnseenCards(
                self.position, self.others, max(self.rivals), reversed_order
            )
        return self._counts[reversed_order]

    def _code(self, play: Play, group: Group) -> int:
        position, pile = self.position, self.position.pile
        count = self._counted(position.reversed ^ group.flips ^ group.turns_pile)
        if pile and any(grants(position, play) for _, grants in position.rules.privilege):
            if group.kind < RUN and self._is_transparent(play, pile):
                return group.kind * TIERS + count.tier_on_pile(self._planner.group_of(pile))
            return group.kind * TIERS
        if pile and play.ranks == pile.ranks and position.rules.options.matching == "match_clears":
            return group.kind * TIERS
        code = count.code(group)
        if group.transparent:
            code = group.kind * TIERS + count.tier_on_pile(group)
        locked = position.locks and position.lasting_locks()
        if group.kind < RUN and not play.has_joker and (locked or self._starts_lock(play)):
            return min(code, group.kind * TIERS + count.locked_tier(play))
        return code

    def _is_transparent(self, play: Play, pile: Play) -> bool:
        """Say whether a privileged play leaves the pile to be beaten.

        One of the pile's rank may complete it.
        """
        return self._planner.group_of(play).transparent and play.ranks[0] != pile.ranks[0]

    def _left(self, codes: Sequence[int], hold: int) -> list[int]:
        """Return the features of the groups that are left, given their codes."""
        holds = [_HOLD[code] for code in codes]
        sure, losers = holds.count(SURE), holds.count(OPEN)
        base = _LEFT + (0 if len(codes) < 3 else 1 if len(codes) < 6 else 2) * _CODES
        features = [base + code for code in codes]
        features += (
            _BALANCE + ((hold * 2 + self._leading) * 6 + min(losers, 5)) * 4 + min(len(codes) - losers, 3),
            _WAY_OUT + (hold * 4 + min(len(codes) - sure, 3)) * 4 + min(losers, 3),
            _DANGER + (hold * 2 + self._leading) * 12 + self._danger,
        )
        return features

    def _starts_lock(self, play: Play) -> bool:
        position, pile = self.position, self.position.pile
        if pile is None or play.suits != pile.suits or position.locks:
            return False
        options = position.rules.options
        strict = options.strict_lock and position.strength(play) == position.strength(pile) + 1
        return (options.suit_lock or strict) and not play.has_joker and not pile.has_joker

    def _lock_kind(self, play: Play) -> int:
        if play.size > 1:
            return 0
        for rank in reversed(self.position.rules.orders[self.position.reversed][:-1]):
            card = 3 * ONE[card_of(rank, play.top_suit)]
            if (self.others | self.hand) & card:
                return 2 if self.others & card else 1
        return 2

    def _only_fouls(self, left: Sequence[Group]) -> bool:
        """Say whether every way to finish from here may be a foul."""
        position = self.position
        plays = (
            position.rules.shapes.leads(sum(group.cards for group in left), False) if len(left) < 4 else None
        )
        return plays is not None and all(is_foul(position, play) for play in plays)


def rivals_of(position: Position, seat: int) -> list[int]:
    """List how many cards each other seat holds, leaving out those who have none."""
    return [size(hand) for other, hand in enumerate(position.hands) if hand and other != seat]
