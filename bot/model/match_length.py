"""The options that say how long a match is, and not how it is played."""

from engine.options import Options


def plays_differently(options: Options, other: Options) -> bool:
    """Whether the play itself differs, whatever the length of the match."""
    return bool(options.differences(other).keys() - {"rounds", "target_points"})
