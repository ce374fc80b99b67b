"""A rulebook gathers the rules that are on by the stage they act in, so a rule that is off costs nothing."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import TypeVar

from engine.cards import (
    CARDS,
    JOKER_RANK,
    RANKS,
    Card,
    Hand,
    cards_in,
    mask_of,
    rank_of,
)
from engine.legality import SingleAnswers
from engine.options import Options, named_cards
from engine.rules import acts, rules_in
from engine.rules.rule import Rule
from engine.sets_and_runs import Shapes

F = TypeVar("F")


class Rulebook:
    """A rulebook is a set of options and a table size, prepared for quick play. Get one from `rulebook`.

    It has an attribute for each stage of `Rule`, which holds the key and the function of each rule that acts
    there.
    """

    def __init__(self, options: Options, seats: int) -> None:
        self.options: Options = options
        self.seats = seats
        self._hash = hash((options, seats))
        self.deck = options.deck(seats)
        self.shapes = Shapes.of(options)
        trumps = named_cards(options.trumps)
        self.trumps: int = mask_of(trumps)

        order = options.order
        self.orders = ((*order, JOKER_RANK), (*order[::-1], JOKER_RANK))
        """These are the ranks, weakest first: in the usual order at index 0, and reversed at index 1."""
        self.strengths = tuple(
            [ranks.index(rank) if rank in ranks else 0 for rank in (*RANKS, JOKER_RANK)]
            for ranks in self.orders
        )
        """This gives each rank's place in each of those two orders."""
        self._sort_keys = tuple(
            [(card in trumps, strengths[rank_of(card)], card) for card in CARDS]
            for strengths in self.strengths
        )

        on = rules_in(options)
        self.suits_matter = any(rule.suits_matter for rule in on)
        self.singled_out: int = reduce(
            or_, (rule.singles_out for rule in on), self.trumps | self.shapes.wilds
        )
        """This is a mask of the cards that play unlike the others of their rank."""
        self.privileged = _stage(on, lambda rule: rule.privileged)
        self.privilege = _stage(sorted(on, key=lambda rule: rule.precedence), lambda rule: rule.privilege)
        self.out_of_turn = _stage(on, lambda rule: rule.out_of_turn)
        self.outnumbers = _stage(on, lambda rule: rule.outnumbers)
        self.reaches = _stage(on, lambda rule: rule.reaches)
        self.tie_break = _stage(on, lambda rule: rule.tie_break)
        self.allows_match = _stage(on, lambda rule: rule.allows_match)
        self.foul = _stage(on, lambda rule: rule.foul)
        self.lock = _stage(on, lambda rule: rule.lock)
        self.reverses = _stage(on, lambda rule: rule.reverses)
        self.owes = _stage(on, lambda rule: rule.owes)
        self.first_out = _stage(on, lambda rule: rule.first_out)
        self.clears = _stage(on, lambda rule: rule.clears)
        self.dead_pile = _stage(on, lambda rule: rule.dead_pile)
        self.skips = _stage(on, lambda rule: rule.skips)
        self.locks_out = _stage(on, lambda rule: rule.locks_out)
        self.passes_clear = _stage(on, lambda rule: rule.passes_clear)
        self.owner_answers = _stage(on, lambda rule: rule.owner_answers)
        self.forfeits = _stage(on, lambda rule: rule.forfeits)

        self.privileged_on: int = reduce(or_, (rule.privileged_on for rule in on if rule.privilege), 0)
        """No play is privileged on a pile with none of these traits."""
        effects = (rule for rule in on if rule.reverses or rule.owes or rule.clears or rule.skips)
        self.set_off_by: int = reduce(or_, (rule.set_off_by for rule in effects), 0)
        """A play with none of these traits does not reverse, owe, clear or skip."""
        self.next_seats = {direction: _next_seats(seats, direction) for direction in (1, -1)}
        """`next_seats[direction][seat][mask]` is the first seat in the mask after `seat`, or else `seat`."""

        self.equal_rank_may_answer = any(
            acts(key, options) for key, _ in (*self.tie_break, *self.allows_match)
        )
        """A play of the pile's own rank might answer it, by a match or a tie-break."""
        step = 0 if self.equal_rank_may_answer else 1
        self.answering_ranks = tuple(
            [ranks[strength + step :] for strength in strengths]
            for ranks, strengths in zip(self.orders, self.strengths, strict=True)
        )
        """`answering_ranks[reversed][rank]` holds the ranks that might answer a set of that rank."""
        self.single_answers = SingleAnswers(self)

    def weakest_first(self, hand: Hand, reversed_order: bool = False) -> list[Card]:
        """Sort a hand by rank, with jokers and then trumps at the end. Equal ranks go by suit."""
        return sorted(cards_in(hand), key=self._sort_keys[reversed_order].__getitem__)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rulebook) and (self.options, self.seats) == (other.options, other.seats)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return rulebook, (self.options, self.seats)


def _stage(rules: Sequence[Rule], part: Callable[[Rule], F | None]) -> tuple[tuple[str, F], ...]:
    return tuple((rule.key, function) for rule in rules if (function := part(rule)) is not None)


@cache
def _next_seats(seats: int, direction: int) -> list[bytes]:
    """Build a table for each seat, which gives the next seat to act for every mask of seats."""
    tables = []
    for seat in range(seats):
        steps = [((other - seat) * direction - 1) % seats for other in range(seats)]
        table = bytes([seat])
        for added in range(seats):
            # Each step doubles the table. Its new half is for the same masks with the seat `added` put in.
            sooner = bytes(added if steps[added] < steps[other] else other for other in range(seats))
            table += table.translate(sooner.ljust(256))
        tables.append(table)
    return tables


@lru_cache(maxsize=128)
def rulebook(options: Options, seats: int) -> Rulebook:
    return Rulebook(options, seats)
