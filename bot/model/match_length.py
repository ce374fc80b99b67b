"""The options that say how long a match is, and not how it is played."""

from engine.options import Options
from engine.rules import CATALOGUE


def plays_differently(options: Options, other: Options) -> bool:
    """Whether the play itself differs, whatever the length of the match."""
    return not all(CATALOGUE[key].sets_length for key in options.differences(other))
