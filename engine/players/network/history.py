"""This module follows a round's public events, and keeps the clues that they give about each hand.

A clue is a mask of ranks, such as those that would have beaten a pair on which the seat passed. Nothing here
says what a clue means for the hand. The network learns that.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final

import numpy as np

from engine.cards import SUITS, Hand, cards_in, rank_of, suit_of
from engine.events import Event, Kind
from engine.players.network import Array
from engine.plays import Play, suits_in
from engine.position import Position
from engine.rulebook import Rulebook
from engine.rules.rule import Privilege, Reversal

PASSED_OVER: Final = 0
"""The seat passed, although one of these ranks would have answered."""
WENT_OVER: Final = 1
"""The seat made a stronger play than one of these ranks would have been."""
PLAYED: Final = 2
"""The seat played these ranks."""
KINDS: Final = 3
SHAPES: Final = 4
"""The shapes are a single, a pair, a larger set and a run."""
AGES: Final = 3
"""A clue dates from the seat's last play or later, from the play before that, or from earlier."""
AGED: Final = AGES * KINDS * SHAPES
"""This many clues come first, in the order of their age, kind and shape."""
_UNDER_LOCK: Final = AGED
"""For each suit, a clue has the ranks that the seat held back while a single was locked to that suit."""
_SHOWN: Final = _UNDER_LOCK + len(SUITS)
"""For each suit, a clue has the ranks that the seat has played or discarded."""
CLUES: Final = _SHOWN + len(SUITS)

_CLUE_BITS: Final = 16
_AGE_BITS: Final = KINDS * SHAPES * _CLUE_BITS
_ONE_AGE: Final = (1 << _AGE_BITS) - 1
_AGELESS: Final = -1 << AGED * _CLUE_BITS


class History:
    """This holds the clues about every seat. Each seat's are packed into one integer, 16 bits to a clue."""

    def __init__(self, rules: Rulebook, events: Sequence[Event] = ()) -> None:
        self._board = Position(rules, [], 0, (), rules.deck, 0)
        self._clues = [0] * rules.seats
        self._privileges = dict(rules.privilege)
        self._bound = rules.options.open_with_card
        """A rule narrows the next move, which then says little about the cards beside it."""
        self.follow(events)

    def follow(self, events: Sequence[Event]) -> None:
        """Take in the events of some more moves. A move's events must not be split between two calls."""
        board = self._board
        for index, event in enumerate(events):
            kind = event.kind
            if kind is Kind.PASSED or kind is Kind.PLAYED:
                then = events[index + 1] if index + 1 < len(events) else event
                privileged = then.kind is Kind.FIRED and then.rule in self._privileges
                self._see_move(event.seat, event.play, self._bound or privileged)
                self._bound = False
            elif kind is Kind.CLEARED:
                board.pile, board.locks, board.reversed, self._bound = None, (), board.revolution, False
            elif kind is Kind.FIRED:
                self._see_rule(event.rule)
            elif kind is Kind.DISCARDED or kind is Kind.PURGED:
                self._clues[event.seat] |= _shown(event.cards)

    def of_seats(self, seats: Iterable[int]) -> Array:
        """Return a row of clues for each of these seats."""
        packed = [self._clues[seat].to_bytes(CLUES * _CLUE_BITS // 8, "little") for seat in seats]
        return np.frombuffer(b"".join(packed), "<u2").reshape(-1, CLUES)

    def _see_move(self, seat: int, play: Play | None, says_little: bool) -> None:
        board, clues = self._board, self._clues[seat]
        if play is not None:
            earlier = (clues >> _AGE_BITS | clues >> 2 * _AGE_BITS) & _ONE_AGE
            clues = clues & _AGELESS | (earlier << _AGE_BITS | clues & _ONE_AGE) << _AGE_BITS
            clues |= _shown(play.cards)
        if not says_little:
            clues |= _clues_from(board, play)
        if play is not None:
            board.beaten, board.pile = board.pile, play
        self._clues[seat] = clues

    def _see_rule(self, key: str) -> None:
        """Repeat on the board what a rule did after the last play."""
        board = self._board
        if (play := board.pile) is None:
            return
        if grants := self._privileges.get(key):
            board.pile = board.beaten
            if grants(board, play) is not Privilege.LEAVES:
                board.pile = play
        elif (starts := dict(board.rules.lock).get(key)) and (lock := starts(board, play)):
            if lock.one_turn:
                self._bound = True
            else:
                board.locks += (lock,)
        elif (reverses := dict(board.rules.reverses).get(key)) and (turn := reverses(board, play)):
            board.reversed ^= turn is not Reversal.DIRECTION
            board.revolution ^= turn is Reversal.ORDER


def _clues_from(board: Position, play: Play | None) -> int:
    """Return the clues that a play or a pass gives."""
    rules, flipped, pile = board.rules, board.reversed, board.pile
    asked = pile or play
    if asked is None:
        return 0
    shape = SHAPES - 1 if asked.is_run else min(asked.size, SHAPES - 1) - 1
    held_back = _mask(
        rules.answering_ranks[flipped][pile.weakest[flipped]] if pile else rules.orders[flipped]
    )
    clues, kind = 0, PASSED_OVER
    if play is not None:
        held_back &= _mask(rules.orders[flipped][: board.strength(play)])
        clues, kind = 1 << play.weakest[flipped] + (PLAYED * SHAPES + shape) * _CLUE_BITS, WENT_OVER
    if pile is None or not board.locks:
        return clues | held_back << (kind * SHAPES + shape) * _CLUE_BITS
    # Under any other lock so few plays are allowed that a move says almost nothing.
    if pile.size == 1 and len(board.locks) == 1 and (suits := suits_in(board.locks[0].value)):
        return clues | held_back << (_UNDER_LOCK + suits[0]) * _CLUE_BITS
    return clues


@lru_cache(maxsize=1 << 8)
def _mask(ranks: tuple[int, ...]) -> int:
    return sum(1 << rank for rank in ranks)


@lru_cache(maxsize=1 << 12)
def _shown(cards: Hand) -> int:
    """Return the clues that say that a seat has shown these cards. A joker goes with the clubs."""
    return sum({1 << rank_of(card) + (_SHOWN + suit_of(card)) * _CLUE_BITS for card in cards_in(cards)})
