"""What a seat can do, how it is written, and why it may be refused."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.cards import RANK_NAMES, Rank, card_of
from engine.plays import Face, Play, parse_face


class Verb(StrEnum):
    PLAY = "play"
    PASS = "pass"
    GIVE = "give"
    DISCARD = "discard"
    NAME = "name"


class Move(NamedTuple):
    """A move as it is asked for, which may yet be refused. Its text is its form in a record."""

    verb: Verb
    faces: tuple[Face, ...] = ()
    """Where ranks are named, one card of each."""

    def __str__(self) -> str:
        words = [RANK_NAMES[face.rank] if self.verb is Verb.NAME else str(face) for face in self.faces]
        return " ".join(words if self.verb is Verb.PLAY else [self.verb, *words])


PASS = Move(Verb.PASS)


def move_of(play: Play | None) -> Move:
    """The move that makes a play, or passes."""
    return Move(Verb.PLAY, play.faces) if play else PASS


def naming(ranks: Iterable[Rank]) -> Move:
    return Move(Verb.NAME, tuple(Face(card_of(rank, 0)) for rank in ranks))


def parse_move(text: str) -> Move:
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
    """Why a move is refused, in the order that the checks are made."""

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
    """A refused move. Its text is the code alone, so that a log never shows a card."""

    fault: Fault
    readings: tuple[Play, ...] = ()
    """The legal readings if there are several; otherwise the reading that got furthest, if any."""
    faces: tuple[Face, ...] = ()
    """The cards that were offered, if they make no play."""

    def __str__(self) -> str:
        return self.fault

    def __repr__(self) -> str:
        return f"IllegalMove({self.fault})"
