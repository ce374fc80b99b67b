"""A play is a set or a run of cards, together with what each wild card in it stands for."""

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
"""This has the top bit of each suit's byte. A subtraction clears that bit if the suit falls short."""


class Face(NamedTuple):
    """A face is one card as it is put down. A wild card that stands in has a rank, and perhaps a suit."""

    card: Card
    as_rank: Rank | None = None
    as_suit: Suit | None = None

    @property
    def rank(self) -> Rank:
        """Return the rank that the card counts as."""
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
    """A play is a set or a run, with all that the rules ask about it worked out once.

    Build one with `play_of`.
    """

    faces: tuple[Face, ...]
    cards: Hand
    size: int
    is_run: bool
    ranks: tuple[Rank, ...]
    """These are the ranks that the cards count as. A run has them weakest first, in the unreversed order."""
    weakest: tuple[Rank, Rank]
    """This holds the weakest rank in the usual order, and then the weakest in the reversed order."""
    stand_ins: int
    """This many wild cards stand in for other cards."""
    has_joker: bool
    suits: int
    """This has a byte for each suit, which counts the cards of that suit.

    In a set, a wild card counts only if it names a suit.
    """
    top_suit: Suit
    """This is the highest suit among the natural cards, or -1 if there are none."""
    text: str
    jokers_alone: bool
    traits: int
    """This has a bit for each of the play's ranks and one for its size.

    A rule has a mask of the bits that concern it, so most plays skip most rules.
    """

    def fits_suits(self, suits: int) -> bool:
        """Say whether each card that has a suit fits one of `suits`, which is laid out like `Play.suits`."""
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
    """Build a play from faces that are already known to be a set, or a run in order."""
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
    """Return the bit of `Play.traits` that stands for a rank."""
    return 1 << rank


def size_trait(size: int) -> int:
    """Return the bit of `Play.traits` that stands for a size. Sizes from 4 up share one, and 0 is no pile."""
    return 1 << len(RANK_NAMES) + min(size, QUAD)


SINGLES = tuple(play_of([Face(card)]) for card in CARDS)
"""`SINGLES[card]` is the play of that card alone."""


def suits_in(suits: int) -> list[Suit]:
    """List the suits that a value of `Play.suits` counts, with repeats, spades first."""
    return [suit for suit in reversed(SUITS) for _ in range(suits >> 8 * suit & 255)]
