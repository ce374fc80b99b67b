"""What the coach made of one move."""

from dataclasses import dataclass

from engine.coach.reasons import Reason


@dataclass(frozen=True, slots=True)
class Verdict:
    """Moves are in record form. Places count from 1, and are what the seat could expect then."""

    played: str
    best: str
    """The same as `played`, unless another move did better."""
    place: float
    """The expected place after the move played."""
    cost: float = 0.0
    """How many places worse than `best` it was."""
    forced: bool = False
    mistake: bool = False
    """Whether the cost is beyond the coach's own noise."""
    gain: float = 0.0
    """If the move stood out, how many places better it was than `runner_up`."""
    runner_up: str = ""
    merit: Reason | None = None
    """For a mistake or a move that stood out: what is good about `best`, unless `flaws` say it all."""
    flaws: tuple[Reason, ...] = ()
    """For a mistake: what is bad about `played`."""
    error: float = 0.0
    """The standard error of `place`."""
    mattered: bool = True
    """False if every move that was tried ended the same way."""
