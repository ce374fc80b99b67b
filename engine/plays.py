"""A play: a set or a run, with what each wild card in it stands for."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.cards import (
    CARD_NAMES,
    CARDS,
    JOKER,
    JOKER_RANK,
    RANK_NAMES,
    SUIT_NAMES,
    SUITS,
    Card,
    Hand,
    Rank,
    Suit,
    hand_of,
    parse_card,
    rank_of,
    suit_of,
)

SHORTEST_RUN = 3
QUAD = 4
_SUIT_GUARDS = 0x80808080


class Face(NamedTuple):
    """One card as it is put down: itself, or standing in for a rank and perhaps a suit."""

    card: Card
    as_rank: Rank | None = None
    as_suit: Suit | None = None

    @property
    def rank(self) -> Rank:
        return rank_of(self.card) if self.as_rank is None else self.as_rank

    def __str__(self) -> str:
        if self.as_rank is None:
            return CARD_NAMES[self.card]
        suit = "" if self.as_suit is None else SUIT_NAMES[self.as_suit]
        return f"{CARD_NAMES[self.card]}={RANK_NAMES[self.as_rank]}{suit}"


def parse_face(text: str) -> Face:
    name, equals, meaning = text.partition("=")
    card = parse_card(name)
    if not equals:
        return Face(card)
    if meaning in RANK_NAMES:
        return Face(card, RANK_NAMES.index(meaning))
    meant = parse_card(meaning)
    return Face(card, rank_of(meant), suit_of(meant))


@dataclass(frozen=True, slots=True, eq=False)
class Play:
    """A set or a run, with everything that rules ask of it worked out once. Build one with `play_of`."""

    faces: tuple[Face, ...]
    cards: Hand
    size: int
    is_run: bool
    ranks: tuple[Rank, ...]
    """What each card counts as; in a run, weakest first by the plain order."""
    weakest: tuple[Rank, Rank]
    """The weakest rank in the plain order, and in the reversed one."""
    stand_ins: int
    has_joker: bool
    suits: int
    """A byte for each suit: how many cards count as it. Jokers and unnamed stand-ins in a set have none."""
    top_suit: Suit
    """The highest suit among the natural cards, or -1."""
    text: str
    jokers_alone: bool
    traits: int
    """A bit for each of its ranks and one for its size, so that a mask tells which rules to ask about it."""

    def fits_suits(self, suits: int) -> bool:
        """Whether each card that has a suit can take one of `suits`."""
        return ((suits | _SUIT_GUARDS) - self.suits) & _SUIT_GUARDS == _SUIT_GUARDS

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Play) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Play({self.text})"


def play_of(faces: Iterable[Face]) -> Play:
    """The play made by faces already known to be a set, or a run in order."""
    return _play_of(tuple(faces))


@lru_cache(maxsize=1 << 12)
def _play_of(ordered: tuple[Face, ...]) -> Play:
    ranks = tuple(face.rank for face in ordered)
    is_run = ranks[0] != ranks[-1]
    natural_suits = [suit_of(face.card) for face in ordered if face.as_rank is None and face.card != JOKER]
    if is_run:
        suits = natural_suits[:1] * len(ordered)
    else:
        ordered = tuple(sorted(ordered, key=lambda face: (face.as_rank is not None, face.card, str(face))))
        suits = natural_suits + [face.as_suit for face in ordered if face.as_suit is not None]
    return Play(
        faces=ordered,
        cards=hand_of(face.card for face in ordered),
        size=len(ordered),
        is_run=is_run,
        ranks=ranks,
        weakest=(ranks[0], ranks[-1]),
        stand_ins=sum(face.as_rank is not None for face in ordered),
        has_joker=any(face.card == JOKER for face in ordered),
        suits=sum(1 << 8 * suit for suit in suits),
        top_suit=max(natural_suits, default=-1),
        text=" ".join(map(str, ordered)),
        jokers_alone=ranks[0] == JOKER_RANK,
        traits=sum(map(rank_trait, set(ranks))) | size_trait(len(ordered)),
    )


def rank_trait(rank: Rank) -> int:
    return 1 << rank


def size_trait(size: int) -> int:
    """Four cards and more are alike, and an empty pile has the trait of none."""
    return 1 << len(RANK_NAMES) + min(size, QUAD)


SINGLES = tuple(play_of([Face(card)]) for card in CARDS)
"""Each card as a play of its own."""


def suits_in(suits: int) -> list[Suit]:
    """The suits counted in `Play.suits`, with repeats, spades first."""
    return [suit for suit in reversed(SUITS) for _ in range(suits >> 8 * suit & 255)]
