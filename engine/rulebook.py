"""The rules in force for a round, gathered by stage so that a rule that is off costs nothing."""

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
    """Options and a table size, made ready for play. Get one from `rulebook`."""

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
        """The ranks weakest first: plain, then reversed. The next two are indexed the same way."""
        self.strengths = tuple(
            [ranks.index(rank) if rank in ranks else 0 for rank in (*RANKS, JOKER_RANK)]
            for ranks in self.orders
        )
        self._worths = tuple(
            [(card in trumps, strengths[rank_of(card)], card) for card in CARDS]
            for strengths in self.strengths
        )

        on = rules_in(options)
        self.suits_matter = any(rule.suits_matter for rule in on)
        self.singled_out: int = reduce(
            or_, (rule.singles_out for rule in on), self.trumps | self.shapes.wilds
        )
        """A mask of the cards that play unlike the others of their rank."""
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
        self.encore = _stage(on, lambda rule: rule.encore)
        self.forfeits = _stage(on, lambda rule: rule.forfeits)

        self.privileged_on: int = reduce(or_, (rule.privileged_on for rule in on if rule.privilege), 0)
        """No play is privileged on a pile with none of these traits."""
        effects = (rule for rule in on if rule.reverses or rule.owes or rule.clears or rule.skips)
        self.set_off_by: int = reduce(or_, (rule.set_off_by for rule in effects), 0)
        """A play with none of these traits does not reverse, owe, clear or skip."""
        self.next_seats = {direction: _next_seats(seats, direction) for direction in (1, -1)}
        """By direction, by seat and by a mask of seats, the first of them after that seat, or else itself."""

        self.weighs_answers = any(acts(key, options) for key, _ in (*self.tie_break, *self.allows_match))
        """Whether a play of the pile's own rank might answer it."""
        step = 0 if self.weighs_answers else 1
        self.contenders = tuple(
            [ranks[strength + step :] for strength in strengths]
            for ranks, strengths in zip(self.orders, self.strengths, strict=True)
        )
        """By order and then by a set's rank, the ranks that might answer it."""
        self.single_answers = SingleAnswers(self)

    def weakest_first(self, hand: Hand, reversed_order: bool = False) -> list[Card]:
        """A hand by rank, then jokers, then trumps, with ties by suit."""
        return sorted(cards_in(hand), key=self._worths[reversed_order].__getitem__)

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
    tables = []
    for seat in range(seats):
        steps = [((other - seat) * direction - 1) % seats for other in range(seats)]
        table = bytes([seat])
        for added in range(seats):
            # The masks that hold this seat are those before them, with it added.
            sooner = bytes(added if steps[added] < steps[other] else other for other in range(seats))
            table += table.translate(sooner.ljust(256))
        tables.append(table)
    return tables


@lru_cache(maxsize=128)
def rulebook(options: Options, seats: int) -> Rulebook:
    return Rulebook(options, seats)
