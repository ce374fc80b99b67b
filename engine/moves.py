"""This module defines the moves that a seat can make, their text form, and the reasons for refusing one."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine.cards import RANK_NAMES, Rank, card_of, hand_of
from engine.plays import Face, Play, parse_face
from engine.printed_cards import Cards


class Verb(StrEnum):
    """These are the kinds of move."""

    PLAY = "play"
    PASS = "pass"
    GIVE = "give"
    DISCARD = "discard"
    NAME = "name"


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """A move is what a seat asks to do, which the rules may yet refuse.

    It prints as a record writes it, such as `9S JK=9`, `pass` or `give 3C 4D`. Two moves are equal if they
    differ only in the order of their cards.
    """

    verb: Verb
    faces: tuple[Face, ...] = ()
    """These are the cards as they are put down. A move that names ranks has the club of each rank."""

    @property
    def cards(self) -> Cards:
        """Return the cards that are played, given or discarded. Passing and naming ranks take none."""
        return Cards(0 if self.verb is Verb.NAME else hand_of(face.card for face in self.faces))

    def _key(self) -> tuple[str, ...]:
        return (self.verb, *sorted(map(str, self.faces)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self.verb, frozenset(self.faces)))

    def __str__(self) -> str:
        words = [RANK_NAMES[face.rank] if self.verb is Verb.NAME else str(face) for face in self.faces]
        return " ".join(words if self.verb is Verb.PLAY else [self.verb, *words])

    def __repr__(self) -> str:
        return f"<Move {self}>"


PASS = Move(Verb.PASS)


def move_of(play: Play | None) -> Move:
    """Return the move that makes a play, or the pass if `play` is None."""
    return Move(Verb.PLAY, play.faces) if play else PASS


def naming(ranks: Iterable[Rank]) -> Move:
    """Return the move that names these ranks for a purge."""
    return Move(Verb.NAME, tuple(Face(card_of(rank, 0)) for rank in ranks))


def parse_move(text: str) -> Move:
    """Read a move as a record writes it, without its seat. It raises `ValueError` for any other text."""
    match text.split():
        case []:
            raise ValueError("a move needs cards, pass, give, discard or name")
        case ["pass"]:
            return PASS
        case [("give" | "discard") as verb, *words]:
            if any("=" in word for word in words):
                raise ValueError("a card that is given or discarded stands for nothing")
            return Move(Verb(verb), tuple(map(parse_face, words)))
        case ["name", *words]:
            if not set(words) <= set(RANK_NAMES):
                raise ValueError("name takes ranks, such as 5 K")
            return naming(map(RANK_NAMES.index, words))
        case words:
            return Move(Verb.PLAY, tuple(map(parse_face, words)))


class Fault(StrEnum):
    """These are the reasons for refusing a move, in the order in which they are checked."""

    ROUND_OVER = "round_over"
    NOT_YOUR_TURN = "not_your_turn"
    BAD_CHOICE = "bad_choice"
    MUST_LEAD = "must_lead"
    NOT_IN_HAND = "not_in_hand"
    NOT_A_COMBINATION = "not_a_combination"
    AMBIGUOUS = "ambiguous"
    WRONG_SHAPE = "wrong_shape"
    TOO_WEAK = "too_weak"
    LOCKED = "locked"


@dataclass
class IllegalMove(Exception):
    """The rules refuse a move. The text of this exception is the fault alone, so no log shows a card."""

    fault: Fault
    readings: tuple[Play, ...] = ()
    """If the cards are ambiguous, these are the legal plays that they could be.

    Otherwise this holds the play that passed the most checks, if there is one.
    """
    faces: tuple[Face, ...] = ()
    """These are the cards that were offered, if they make no set or run."""

    def __str__(self) -> str:
        return self.fault

    def __repr__(self) -> str:
        return f"IllegalMove({self.fault})"
