"""Judging one move by trying it, beside the others, in deals that the seat could have imagined."""

from random import Random

from engine.coach.reasons import Fact, Reason
from engine.coach.trials import Trials
from engine.coach.verdicts import Verdict
from engine.moves import Move
from engine.views import SeatView


def verdict_on(view: SeatView, move: Move, seed: int | str = 0) -> Verdict:
    """The same view, move and seed give the same verdict."""
    rng = Random(seed)
    screen = Trials(view, rng)
    played = screen.include(move)
    others = [other for other in screen.moves if other != played][:3]
    screen.run([played, *others], 8)
    if not others:
        return Verdict(str(move), str(move), screen.place(played).mean, forced=True)
    rival = min(others, key=lambda other: screen.place(other).mean)
    fresh = Trials(view, rng)
    fresh.run([played, rival], 24)
    place, (gap, error) = fresh.place(played).mean, fresh.gap(played, rival)
    clear = abs(gap) > 2 * error
    merit = Reason(Fact.ENDS_BETTER) if clear else None
    if gap > 0:
        return Verdict(str(move), str(rival), place, gap, mistake=clear, merit=merit)
    return Verdict(str(move), str(move), place, gain=-gap * clear, runner_up=str(rival) * clear, merit=merit)
