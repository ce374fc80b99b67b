"""This module judges a move by rolling it out, beside other moves, in deals that fit what its seat knew.

A few deals pick the likeliest alternative. Only fresh deals may then call the move a mistake, or say that it
stood out, because the best of several noisy estimates always looks better than it is.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

from engine.coach.advice import compare
from engine.coach.consequences import Consequences
from engine.coach.reasons import Fact
from engine.coach.reviews import Verdict
from engine.moves import Move
from engine.players import easy
from engine.players.endgame import winning_moves
from engine.players.rollouts import Estimate, Rollouts
from engine.views import SeatView

_FORCED_DEALS, _SCREENING_DEALS, _DEALS_A_BATCH, _MOST_BATCHES = 8, 12, 32, 4
_MOST_ALTERNATIVES = 3
_LEAST_PROBABILITY = 0.001
"""No move is given a lower probability than this."""
_CLEARLY = 2.0
"""A gap is clear if it is this many standard errors."""

# The next values are shares of the distance from first place to last.
_TOLERANCE = 0.025
"""A mistake must clearly cost more than this."""
_LEAST_MISTAKE = 0.06
"""A mistake must also cost this much on average."""
_LEAST_GAIN = 0.06
"""A move stands out only if it gains this much on a tempting one."""
_SUSPICIOUS = 0.02
"""A move that seems to cost more than this is tried again in fresh deals."""
_USUAL_GAP = 0.06
"""Two moves usually differ by about this much more, or less, than their logits suggest."""
_GAP_A_LOGIT = 0.01
"""Each point of difference between two logits suggests a gap of this much."""


def verdict_on(view: SeatView, move: Move, seed: int | str = 0, effort: float = 1) -> Verdict:
    """Judge a move. The same view, move and seed give the same verdict, and `effort` multiplies the deals."""
    return _Judge(view, move, Random(seed), effort).verdict()


def verdict_against(
    view: SeatView, move: Move, best: Move, seed: int | str = 0, effort: float = 1
) -> Verdict:
    """Judge a move against one that is known to be good. It is a mistake only if it is clearly worse."""
    return _Judge(view, move, Random(seed), effort).against(best)


class _Judge:
    def __init__(self, view: SeatView, move: Move, rng: Random, effort: float) -> None:
        self._view, self._move, self._rng, self._effort = view, move, rng, effort
        self._span = len(view.public.counts) - 1
        self._screening = Rollouts(view, rng)
        self._played = self._screening.include(move)

    def verdict(self) -> Verdict:
        rollouts, played = self._screening, self._played
        obvious = rollouts.include(easy.choose(self._view))
        others = self._alternatives(obvious)
        rollouts.run([played, *others], self._deals(_SCREENING_DEALS if others else _FORCED_DEALS))
        plain = self._plain(rollouts.place(played))
        if not others:
            return replace(plain, forced=True)
        gaps = {other: rollouts.gap(played, other) for other in others}
        rival = max(others, key=lambda other: self._shrunk(gaps[other], other))
        cost = self._shrunk(gaps[rival], rival)
        if cost > 0 and self._is_sure_to_win():
            cost = 0
        if cost > _SUSPICIOUS * self._span:
            return self._judge_worse(rival)
        # Good play is measured against the moves that tempt: the lowest play, and the next best.
        tempting = [] if played == obvious else [obvious, rival]
        tempted = min(tempting, key=lambda other: gaps[other].mean, default=None)
        if tempted is not None and gaps[tempted].mean < -_LEAST_GAIN * self._span:
            return self._judge_better(tempted)
        mattered = any(abs(mean) + error > _TOLERANCE * self._span / 2 for mean, error in gaps.values())
        return replace(
            plain, best=str(rival if cost > 0 else self._move), cost=max(cost, 0.0), mattered=mattered
        )

    def against(self, best: Move) -> Verdict:
        verdict = self._judge_worse(best)
        if verdict.mistake and self._is_sure_to_win():
            return self._plain(Estimate(verdict.place, verdict.error))
        return verdict

    def _alternatives(self, obvious: Move) -> list[Move]:
        """List the moves to compare with: the policy's best, unless they are very unlikely, and `obvious`."""
        others = [move for move in self._screening.moves if move != self._played]
        likely = [
            move
            for move in others[1:_MOST_ALTERNATIVES]
            if self._probability(move) > self._probability(self._played) / 50
        ]
        alternatives = dict.fromkeys([*others[:1], *likely, obvious])
        return [move for move in alternatives if move != self._played]

    def _is_sure_to_win(self) -> bool:
        """Say whether the move provably takes the best free place, which the network may fail to see."""
        view, move = self._view, Consequences(self._view, self._move)
        if not view.debt and self._screening.belief.certain:
            position = view.public.position_with(self._screening.belief.deals(1, self._rng)[0])
            if move.play in winning_moves(position, view.seat, [move.play]):
                return True
        return bool(move.way_out())

    def _judge_worse(self, rival: Move) -> Verdict:
        """Judge a move that seems worse than `rival`. It is a mistake only if fresh deals agree."""

        def is_mistake(gap: Estimate) -> bool:
            beyond_noise = gap.mean - _CLEARLY * gap.error > _TOLERANCE * self._span
            return beyond_noise and gap.mean >= _LEAST_MISTAKE * self._span

        place, gap = self._confirm(rival, is_mistake)
        if is_mistake(gap):
            merit, flaws = compare(self._view, rival, self._move)
            return replace(
                self._plain(place), best=str(rival), cost=gap.mean, mistake=True, merit=merit, flaws=flaws
            )
        cost = self._shrunk(gap, rival)
        return replace(self._plain(place), best=str(rival), cost=cost) if cost > 0 else self._plain(place)

    def _judge_better(self, rival: Move) -> Verdict:
        """Judge a move that seems better than `rival`.

        It stands out if fresh deals agree and there is a reason.
        """

        def stands_out(gap: Estimate) -> bool:
            return gap.mean + _CLEARLY * gap.error < 0 and -gap.mean >= _LEAST_GAIN * self._span

        merit, flaws = compare(self._view, self._move, rival)
        if merit and merit.fact in (Fact.ENDS_BETTER, Fact.GOES_OUT, Fact.SAVES_CARDS):
            return self._plain(self._screening.place(self._played))
        place, gap = self._confirm(rival, stands_out)
        if stands_out(gap):
            return replace(self._plain(place), gain=-gap.mean, runner_up=str(rival), merit=merit, flaws=flaws)
        return self._plain(place)

    def _confirm(self, rival: Move, proves: Callable[[Estimate], bool]) -> tuple[Estimate, Estimate]:
        """Estimate the move's place, and its gap to `rival`, in fresh deals.

        It adds deals until `proves` accepts the gap, or until more deals are unlikely to change that.
        """
        fresh = Rollouts(self._view, self._rng)
        played, other = fresh.include(self._move), fresh.include(rival)
        for batches in range(1, _MOST_BATCHES + 1):
            fresh.run([played, other], self._deals(_DEALS_A_BATCH))
            gap = fresh.gap(played, other)
            last_error = gap.error * math.sqrt(batches / _MOST_BATCHES)
            hopes = (Estimate(gap.mean + side * (gap.error - last_error), last_error) for side in (1, -1))
            if proves(gap) or not any(map(proves, hopes)):
                break
        return fresh.place(played), gap

    def _shrunk(self, gap: Estimate, other: Move) -> float:
        """Shrink a measured gap towards what the policy suggests.

        The less certain the gap, the more it shrinks.
        """
        expected = (
            _GAP_A_LOGIT * self._span * math.log(self._probability(other) / self._probability(self._played))
        )
        variance = (_USUAL_GAP * self._span) ** 2
        return expected + (gap.mean - expected) * variance / (variance + gap.error**2)

    def _probability(self, move: Move) -> float:
        return max(self._screening.probabilities.get(move, 0), _LEAST_PROBABILITY)

    def _deals(self, usual: int) -> int:
        return max(2, round(usual * self._effort))

    def _plain(self, place: Estimate) -> Verdict:
        return Verdict(str(self._move), str(self._move), place.mean, error=place.error)
