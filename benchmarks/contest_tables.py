"""This module reads and writes the tables of the UEC Computer Daihinmin Contest's protocol, version 20070.

A table has 8 rows of 15 numbers. Rows 0 to 3 are the suits, and columns 1 to 13 are the ranks from 3 up to 2.
A card is a 1. The joker is a 2, in the place of the card that it stands for, or else in row 4. Row 5 says
what is happening, and row 6 describes the players.
"""

import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.cards import JOKER, RANKS, SPADES, SUITS, Hand, card_of, hand_of, rank_of, suit_of
from engine.plays import Face, Play, suits_in
from engine.position import Position

VERSION = 20070
SEATS, ROWS, COLUMNS = 5, 8, 15
TABLE, NUMBER = struct.Struct(f"!{ROWS * COLUMNS}I"), struct.Struct("!I")
_CARD, _JOKER = 1, 2
_NO_SUIT, _STATE, _PLAYERS = 4, 5, 6


@dataclass(frozen=True)
class Table:
    """This is one table from the referee. The referee numbers its players, and this gives their seats."""

    cells: Sequence[int]

    def _row(self, row: int) -> Sequence[int]:
        return self.cells[row * COLUMNS : (row + 1) * COLUMNS]

    def _marks(self) -> list[tuple[int, int, int]]:
        """List the rank, the suit and the number of each cell that holds a card. Row 4 gives suit -1."""
        return [
            (column - 1, SPADES - row, mark)
            for column in range(COLUMNS)
            for row in range(_NO_SUIT + 1)
            if (mark := self.cells[row * COLUMNS + column])
        ]

    @property
    def cards(self) -> Hand:
        return hand_of(JOKER if mark == _JOKER else card_of(rank, suit) for rank, suit, mark in self._marks())

    def faces(self) -> list[Face]:
        """Read the cards as a play. There are none if a joker stands beyond the end of a run."""
        marks = self._marks()
        ranks = {rank for rank, _, _ in marks}
        if self.cards == hand_of([JOKER]):
            return [Face(JOKER)]
        if not ranks <= set(RANKS):
            return []
        return [
            Face(card_of(rank, suit))
            if mark == _CARD
            else Face(JOKER, rank, suit if len(ranks) == 1 and suit in SUITS else None)
            for rank, suit, mark in marks
        ]

    def seat_of(self, player: int) -> int:
        return self._row(_PLAYERS)[2 * SEATS :].index(player)

    def _by_seat(self, first: int) -> list[int]:
        row = self._row(_PLAYERS)
        return [row[first + player] for player in row[2 * SEATS :]]

    @property
    def counts(self) -> list[int]:
        return self._by_seat(0)

    @property
    def previous(self) -> tuple[int, ...]:
        """Return the seats in last round's finishing order, or none if the round has no exchange."""
        places = self._by_seat(SEATS)
        return tuple(sorted(range(SEATS), key=places.__getitem__)) if any(places) else ()

    @property
    def turn(self) -> int:
        return self.seat_of(self._row(_STATE)[3])

    @property
    def leads(self) -> bool:
        return bool(self._row(_STATE)[4])

    @property
    def revolution(self) -> bool:
        return bool(self._row(_STATE)[6])

    @property
    def locked(self) -> bool:
        return bool(self._row(_STATE)[7])


def greeting(name: str) -> list[int]:
    """Return the table with which a client gives its version and its name."""
    cells = [0] * (ROWS * COLUMNS)
    letters = name.encode("ascii", "replace")[: COLUMNS - 1]
    cells[0], cells[COLUMNS : COLUMNS + len(letters)] = VERSION, letters
    return cells


def cells_of_cards(cards: Iterable[int]) -> list[int]:
    """Return the table for cards that are held or handed over. With no cards, it is a pass."""
    cells = [0] * (ROWS * COLUMNS)
    for card in cards:
        if card == JOKER:
            cells[_NO_SUIT * COLUMNS + 1] = _JOKER
        else:
            cells[_cell(rank_of(card), suit_of(card))] = _CARD
    return cells


def cells_of_play(board: Position, play: Play) -> list[int]:
    """Return the table for a play on this board."""
    cells = cells_of_cards(face.card for face in play.faces if face.card != JOKER)
    for face in play.faces:
        if face.card == JOKER:
            cells[_cell(face.rank, _jokers_suit(board, play, face))] = _JOKER
    return cells


def _cell(rank: int, suit: int) -> int:
    return (SPADES - suit) * COLUMNS + rank + 1


def _jokers_suit(board: Position, play: Play, joker: Face) -> int:
    """Choose the joker's suit, which the referee needs even where our rules leave it open.

    An open suit keeps to a lock, and avoids starting one. Beside all four suits it is -1.
    """
    if play.jokers_alone:
        return SPADES
    if play.is_run:
        return play.top_suit
    if joker.as_suit is not None:
        return joker.as_suit
    below = suits_in(board.pile.suits) if board.pile else []
    free = [suit for suit in SUITS if suit not in suits_in(play.suits)]
    return max(free, key=lambda suit: (suit in below) == bool(board.locks), default=-1)
