"""What a finishing place is worth, and what it is called."""

from collections.abc import Sequence
from enum import IntEnum

from engine.options import Options


class Title(IntEnum):
    """The six kinds of place that have a title, in the order of a custom list."""

    FIRST = 0
    SECOND = 1
    THIRD = 2
    REST = 3
    SECOND_LAST = 4
    LAST = 5


def title_of_place(options: Options, place: int, seats: int) -> Title:
    """Which title goes with a place, counting from 0."""
    titles = options.titles
    has_third = titles == "president" if isinstance(titles, str) else bool(titles[Title.THIRD].strip())
    if place == 0:
        return Title.FIRST
    if place == seats - 1:
        return Title.LAST
    if seats == 3:
        return Title.REST
    if place == 1:
        return Title.SECOND
    if place == 2 and has_third:
        return Title.THIRD
    return Title.SECOND_LAST if place == seats - 2 else Title.REST


def points_by_place(options: Options, seats: int) -> list[int]:
    top: Sequence[int]
    match options.points:
        case "daifugo":
            ends = [2] if seats == 3 else [2, 1] if seats <= 5 else [3, 1]
            return [*ends, *[0] * (seats - 2 * len(ends)), *(-points for points in reversed(ends))]
        case "places":
            top = range(seats, 0, -1)
        case "president":
            top = (2, 1)
        case "none":
            top = ()
        case custom:
            top = custom
    return [*top, *[0] * seats][:seats]


def points_by_seat(options: Options, finish: Sequence[int]) -> list[int]:
    points = points_by_place(options, len(finish))
    return [points[finish.index(seat)] for seat in range(len(finish))]
