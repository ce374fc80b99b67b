"""Trying moves in the same guessed deals, each played on by `normal`."""

import math
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from engine.moves import Move
from engine.players import normal
from engine.players.guessing import Guesser
from engine.players.playouts import play_on
from engine.round import step
from engine.views import SeatView


class Estimate(NamedTuple):
    mean: float
    error: float


class Trials:
    def __init__(self, view: SeatView, rng: Random) -> None:
        self._view, self._rng, self._guesser = view, rng, Guesser(view)
        liked = normal.analyse(view)
        odds = {move: math.exp(score - liked[0].score) for move, score in liked}
        self.moves = list(odds)
        self.odds = {move: odd / sum(odds.values()) for move, odd in odds.items()}
        self._deals: list[dict[Move, int]] = []

    def include(self, move: Move) -> Move:
        for known in self.moves:
            if (known.verb, sorted(map(str, known.faces))) == (move.verb, sorted(map(str, move.faces))):
                return known
        self.moves.append(move)
        self.odds[move] = 0
        return move

    def run(self, moves: list[Move], deals: int) -> None:
        for _ in range(deals):
            hands, places = self._guesser.hands(-1, self._rng), {}
            for move in moves:
                position = self._view.public.position_with(hands)
                step(position, self._view.seat, move)
                places[move] = play_on(position, self._view.seat, -1) + 1
            self._deals.append(places)

    def place(self, move: Move) -> Estimate:
        return _estimate([deal[move] for deal in self._deals if move in deal])

    def gap(self, move: Move, other: Move) -> Estimate:
        return _estimate([deal[move] - deal[other] for deal in self._deals if move in deal and other in deal])


def _estimate(samples: list[int]) -> Estimate:
    return Estimate(fmean(samples), pstdev(samples) / math.sqrt(len(samples)))
