"""A President's change to the rules, for one round."""

from dataclasses import dataclass

from engine.options import Options

LONGEST_PROCLAMATION = 120


@dataclass(frozen=True, slots=True)
class Decree:
    by: int
    options: Options
    proclamation: str = ""
