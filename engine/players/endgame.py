"""Solving the last two hands exactly."""

from engine.cards import size
from engine.legality import legal_plays, plays_out_of_turn
from engine.plays import Play
from engine.position import Position
from engine.turns import make_move

MOST_CARDS = 14
_MOST_POSITIONS = 4000


class _TooBig(Exception):
    pass


def winning_moves(position: Position, seat: int, moves: list[Play | None]) -> list[Play | None]:
    """The moves that beat the one rival left, whatever they do. Empty if there is too much to try."""
    if (
        position.still_in.bit_count() != 2
        or sum(map(size, position.hands)) > MOST_CARDS
        or position.rules.owes
    ):
        return []
    rival = (position.still_in & ~(1 << seat)).bit_length() - 1
    solved: dict[object, bool] = {}

    def wins_after(before: Position, mover: int, move: Play | None) -> bool:
        now = before.copy()
        make_move(now, mover, move)
        if (turn := now.turn) is None:
            return now.out.index(seat) < now.out.index(rival)
        key = (*now.hands, turn, now.pile, now.owner, now.in_a_row, now.locks, now.locked_out, now.passed)
        key += (now.reversed, now.revolution)
        if key not in solved:
            if len(solved) > _MOST_POSITIONS:
                raise _TooBig
            replies = [*legal_plays(now, now.hands[turn], every=True), *[None] * bool(now.pile)]
            other = rival if turn == seat else seat
            completions = plays_out_of_turn(now, other, now.hands[other])
            # A completion that suits the seat that waits is taken to come first.
            if any(wins_after(now, other, play) == (other == seat) for play in completions):
                solved[key] = other == seat
            else:
                solved[key] = (any if turn == seat else all)(
                    wins_after(now, turn, reply) for reply in replies
                )
        return solved[key]

    if size(position.unseen & position.rules.shapes.wilds) > 2:
        return []
    try:
        return [move for move in moves if wins_after(position, seat, move)]
    except _TooBig:
        return []
