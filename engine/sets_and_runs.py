"""This module finds the sets and runs that cards can make, whatever lies on the pile.

`Shapes` lists the plays in a hand. It does so lazily, because a lead with ten wild cards has half a million
runs. Unless `every` is set, a listed play takes only the cheapest wild cards, and a run takes one only where
the natural card is missing.

`readings` goes the other way. It finds the plays that some chosen cards could be, and lists no others.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, compress
from operator import getitem
from typing import Final, Self

from engine.cards import (
    CARDS,
    CLUBS,
    JOKER,
    JOKER_RANK,
    ONE,
    RANKS,
    SUITS,
    Card,
    Hand,
    Rank,
    Suit,
    by_rank,
    card_of,
    cards_in,
    hand_of,
    mask_of,
    rank_of,
    size,
    suit_of,
)
from engine.options import Options
from engine.plays import QUAD, SHORTEST_RUN, SINGLES, Face, Play, play_of, suits_in

_ALL_RANKS: Final = (*RANKS, JOKER_RANK)
_FEW_WILDS = 2
"""With up to this many wild cards, the ways to make one run are few enough to cache."""
_ONE_OF_EACH: Final = hand_of(range(JOKER))
_CLUBS: Final = [hand_of(card_of(rank, CLUBS) for rank in range(span)) for span in range(len(RANKS) + 1)]
"""`_CLUBS[length]` is the lowest run of clubs of that length. Shifting it gives any other run."""
_WHOLE_SUITS: Final = [_CLUBS[-1] << 2 * suit for suit in SUITS]
_TOP_SINGLE: Final = [
    ((SINGLES[card],), ONE[card] - 1) for card in (min(bit >> 1, JOKER) for bit in range(-1, 112))
]
"""For a hand's length in bits, this has its highest card as a play, and a mask of the cards below."""

NO_PLAYS: Final[Iterator[Play]] = iter(())
"""This is an empty listing. It can be shared because it has nothing to use up."""


@dataclass(frozen=True, slots=True)
class Shapes:
    """This class holds the options that decide what counts as a set or a run, and lists a hand's plays."""

    order: tuple[Rank, ...]
    wilds: int
    """This is a mask of the wild cards."""
    runs: bool
    wilds_in_quads: bool
    named_suits: bool
    """A wild card in a set may name the suit that it stands for."""
    many_wilds: bool = True
    """Cards other than jokers are wild, so a hand may have too many plays to list at once."""
    plain_order: bool = False
    """`order` is the usual one, from 3 up to 2, in which a hand stores its ranks."""

    @classmethod
    def of(cls, options: Options) -> Self:
        return cls(
            options.order,
            mask_of(options.wilds),
            options.runs,
            options.wilds_in_quads,
            options.wilds_start_lock,
            many_wilds=bool(options.wild_cards),
            plain_order=options.order == tuple(RANKS),
        )

    def is_wild(self, card: Card) -> bool:
        return bool(self.wilds & ONE[card])

    def leads(self, hand: Hand, every: bool) -> Iterator[Play]:
        """Yield every set and run in a hand."""
        if self.many_wilds:
            runs = self.runs_in(hand, 0, every) if self.runs else NO_PLAYS
            return chain(self.sets_in(hand, _ALL_RANKS, 0, every), runs)
        wilds = hand & self.wilds
        known = _sets(wilds, 0, self.wilds_in_quads, every) if wilds else _NATURAL_SETS[0]
        holdings = by_rank(hand)
        plays: list[Play] = []
        for rank in compress(_ALL_RANKS, holdings):
            plays += known[rank][holdings[rank]]
        if self.runs and (runs := self.runs_in(hand, 0, every)) is not NO_PLAYS:
            return chain(plays, runs)
        return iter(plays)

    def sets_in(self, hand: Hand, ranks: Iterable[Rank], length: int, every: bool) -> Iterator[Play]:
        """Yield a hand's sets of these ranks and this length. A length of 0 means any length."""
        wilds = 0 if length == 1 else hand & self.wilds
        known = _sets(wilds, length, self.wilds_in_quads, every) if wilds else _NATURAL_SETS[length]
        holdings = by_rank(hand)
        for rank in ranks:
            if holding := holdings[rank]:
                yield from known[rank][holding]

    def runs_in(self, hand: Hand, length: int, every: bool) -> Iterator[Play]:
        """Yield a hand's runs of this length. A length of 0 means any length."""
        wilds = hand & self.wilds
        spare = size(wilds) if wilds else 0
        if not self.plain_order:
            hand = int.from_bytes(map(by_rank(hand).__getitem__, self.order), "little")
        # `held` has one bit for each card, and the next card of the same suit is always a byte further on.
        held = (hand | hand >> 1) & _ONE_OF_EACH
        second, third = held >> 8, held >> 16
        # Wilds must fill any gaps in a run's first three cards, which rules out most places to start.
        if not spare:
            starts = held & second & third
        elif spare == 1:
            starts = held & (second | third) | second & third
        else:
            starts = _ONE_OF_EACH
        if not starts:
            return NO_PLAYS
        if length or spare > 1:
            return _runs_from(self.order, starts, held, wilds, length, every)
        # Once the cards that are in no run are dropped, a suit has so few forms that its runs can be cached.
        held &= starts | starts << 8 | starts << 16
        runs: list[Play] = []
        for suit in _WHOLE_SUITS:
            if starts & suit:
                runs += _runs_of_suit(self.order, starts & suit, held & suit, wilds, every)
        return iter(runs)


class _Sets(dict[int, tuple[Play, ...]]):
    """This cache maps each holding of one rank to the sets that it makes, alone or with wild cards."""

    def __init__(self, rank: Rank, wilds: Hand, length: int, wilds_in_quads: bool, every: bool) -> None:
        self._terms = rank, wilds, length, wilds_in_quads, every

    def __missing__(self, holding: int) -> tuple[Play, ...]:
        rank, wilds, length, wilds_in_quads, every = self._terms
        naturals = holding << 8 * rank
        # A wild is itself in a set of its own rank, and nothing stands in for a joker.
        spare = 0 if rank == JOKER_RANK else wilds & ~(255 << 8 * rank)
        plays = self[holding] = tuple(
            _set(rank, own, stand_ins)
            for count in range(1, size(naturals) + 1)
            for extra in range(size(spare) + 1)
            if length in (0, count + extra) and (wilds_in_quads or not extra or count + extra < QUAD)
            for own in _groups(naturals, count, True)
            for stand_ins in _groups(spare, extra, every)
        )
        return plays


@lru_cache(maxsize=64)
def _sets(wilds: Hand, length: int, wilds_in_quads: bool, every: bool) -> list[_Sets]:
    return [_Sets(rank, wilds, length, wilds_in_quads, every) for rank in _ALL_RANKS]


_NATURAL_SETS: Final = [_sets(0, length, False, True) for length in range(len(CARDS))]
"""These are the sets with no stand-in, indexed by length, then by rank, then by holding."""


def singles_in(hand: Hand) -> tuple[Play, ...]:
    """Return each different card of a hand as a play, threes first and jokers last."""
    singles: tuple[Play, ...] = ()
    while hand:
        top, below = _TOP_SINGLE[hand.bit_length()]
        singles = top + singles
        hand &= below
    return singles


def natural_sets(hand: Hand) -> Iterator[Play]:
    """Yield every set in a hand that has no stand-in."""
    return chain.from_iterable(map(getitem, _NATURAL_SETS[0], by_rank(hand))) if hand else NO_PLAYS


def natural_sets_of(hand: Hand, rank: Rank, length: int) -> tuple[Play, ...]:
    """Return a hand's sets of this rank and length that have no stand-in. A length of 0 means any."""
    return _NATURAL_SETS[length][rank][hand >> 8 * rank & 255]


def _set(rank: Rank, naturals: tuple[Card, ...], stand_ins: tuple[Card, ...]) -> Play:
    return play_of([*map(Face, naturals), *(Face(card, rank) for card in stand_ins)])


def _groups(cards: Hand, count: int, every: bool) -> list[tuple[Card, ...]]:
    """List the distinct ways to take `count` of the cards.

    Without `every` it takes only the lowest cards, which keeps jokers back.
    """
    pool = cards_in(cards)
    if count > len(pool):
        return []
    return list(dict.fromkeys(combinations(pool, count))) if every else [tuple(pool[:count])]


def _runs_from(
    order: tuple[Rank, ...], starts: int, held: int, wilds: Hand, length: int, every: bool
) -> Iterator[Play]:
    """Yield the runs that begin at any card of `starts`. Both it and `held` have their ranks in `order`."""
    spare = size(wilds)
    fill = _few_runs if spare <= _FEW_WILDS else _runs
    for first in sorted(cards_in(starts), key=suit_of):
        start, suit = divmod(first, len(SUITS))
        room = len(order) - start
        for span in range(length or SHORTEST_RUN, min(length or room, room) + 1):
            own = held >> 2 * first & _CLUBS[span]
            if own.bit_count() + spare < span:
                break
            if own:
                yield from fill(order[start : start + span], suit, own, wilds, every)


@lru_cache(maxsize=1 << 12)
def _runs_of_suit(
    order: tuple[Rank, ...], starts: int, held: int, wilds: Hand, every: bool
) -> tuple[Play, ...]:
    return tuple(_runs_from(order, starts, held, wilds, 0, every))


def _runs(ranks: tuple[Rank, ...], suit: Suit, held: int, wilds: Hand, every: bool) -> Iterator[Play]:
    """Yield the ways to make one run.

    `held` has a byte for each of its cards, which is 1 if the card is held.
    """
    wanted = [card_of(rank, suit) for rank in ranks]
    own = [card for place, card in enumerate(wanted) if held >> 8 * place & 1]
    fewest = max(1, len(wanted) - size(wilds)) if every else len(own)
    for count in range(len(own), fewest - 1, -1):
        for naturals in combinations(own, count):
            gaps = [card for card in wanted if card not in naturals]
            # A wild that is one of the missing cards would be played as itself.
            spare = (wilds - (hand_of(naturals) & mask_of(cards_in(wilds)))) & ~mask_of(gaps)
            for stand_ins in _groups(spare, len(gaps), every):
                filler = dict(zip(gaps, stand_ins, strict=True))
                yield play_of(
                    Face(filler[card], rank_of(card)) if card in filler else Face(card) for card in wanted
                )


@lru_cache(maxsize=1 << 11)
def _few_runs(ranks: tuple[Rank, ...], suit: Suit, held: int, wilds: Hand, every: bool) -> tuple[Play, ...]:
    return tuple(_runs(ranks, suit, held, wilds, every))


def readings(shapes: Shapes, faces: Sequence[Face]) -> list[Play]:
    """List every set or run that uses all the cards and agrees with what they are said to stand for."""
    for face in faces:
        if face.as_rank is not None and (face.as_rank == JOKER_RANK or not shapes.is_wild(face.card)):
            return []
        if face.as_suit is not None and not shapes.named_suits:
            return []
    found = [_as_set(shapes, faces, rank) for rank in sorted({rank_of(face.card) for face in faces})]
    if shapes.runs and len(faces) >= SHORTEST_RUN:
        for suit in sorted({suit_of(face.card) for face in faces if face.card != JOKER}):
            starts = range(len(shapes.order) + 1 - len(faces))
            windows = (shapes.order[start : start + len(faces)] for start in starts)
            found += [_as_run(shapes, faces, ranks, suit) for ranks in windows]
    return [play for play in found if play]


def most_natural(plays: Sequence[Play], written: Sequence[Face]) -> list[Play]:
    """Keep the readings in which a wild card that was written without `=` is itself wherever it can be."""
    bare = {face for face in written if face.as_rank is None}
    naturals = [bare.intersection(play.faces) for play in plays]
    return [play for play, own in zip(plays, naturals, strict=True) if not any(own < n for n in naturals)]


def with_named_suits(shapes: Shapes, play: Play) -> Iterator[Play]:
    """Yield the play once for each way in which its stand-ins could all name suits, if they may."""
    if shapes.named_suits and play.stand_ins and not play.is_run:
        naturals = [face for face in play.faces if face.as_rank is None]
        stand_ins = [face for face in play.faces if face.as_rank is not None]
        lacking = [suit for suit in SUITS if suit not in suits_in(play_of(naturals).suits)]
        for suits in combinations(lacking, len(stand_ins)):
            named = [face._replace(as_suit=suit) for face, suit in zip(stand_ins, suits, strict=True)]
            yield play_of(naturals + named)


def _as_set(shapes: Shapes, faces: Sequence[Face], rank: Rank) -> Play | None:
    """Return the cards as a set of this rank, or None if they cannot be one."""
    if any(face.as_rank not in (None, rank) for face in faces):
        return None
    own = [face for face in faces if rank_of(face.card) == rank]
    others = [face for face in faces if rank_of(face.card) != rank]
    if others and (rank == JOKER_RANK or (len(faces) >= QUAD and not shapes.wilds_in_quads)):
        return None
    if not all(shapes.is_wild(face.card) for face in others):
        return None
    if any(face.as_suit not in (None, suit_of(face.card)) for face in own):
        return None
    named = [face.as_suit for face in others if face.as_suit is not None]
    if len(set(named) - {suit_of(face.card) for face in own}) < len(named):
        return None
    return play_of([Face(face.card) for face in own] + [face._replace(as_rank=rank) for face in others])


def _as_run(shapes: Shapes, faces: Sequence[Face], ranks: tuple[Rank, ...], suit: Suit) -> Play | None:
    """Return the cards as the run of these ranks in this suit, or None if they cannot be that run."""
    placed: dict[Rank, Face] = {}
    loose = []
    # Cards with only one possible place go first, so that an unassigned wild card never takes it.
    for face in sorted(faces, key=lambda face: face.as_rank is None and shapes.is_wild(face.card)):
        free = face.rank in ranks and face.rank not in placed and face.as_suit in (None, suit)
        if free and face.card == card_of(face.rank, suit):
            placed[face.rank] = Face(face.card)
        elif free and face.as_rank is not None:
            placed[face.rank] = Face(face.card, face.rank)
        elif face.as_rank is None and shapes.is_wild(face.card):
            loose.append(face.card)
        else:
            return None
    if all(face.as_rank is not None for face in placed.values()):
        return None
    loose.sort(reverse=True)
    return play_of(placed.get(rank) or Face(loose.pop(), rank) for rank in ranks)
