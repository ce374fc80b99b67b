"""This module gives the points and the title for each finishing place."""

from collections.abc import Sequence
from enum import IntEnum

from engine.options import Options


class Title(IntEnum):
    """These six kinds of place have a title. A custom list of titles comes in this order."""

    FIRST = 0
    SECOND = 1
    THIRD = 2
    REST = 3
    SECOND_LAST = 4
    LAST = 5


def title_of_place(options: Options, place: int, seats: int) -> Title:
    """Return which title goes with a place, counting from 0."""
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
    """List the points for each place, from first to last."""
    top: Sequence[int]
    match options.points:
        case "daifugo":
            if seats == 3:
                return [2, 0, -2]
            ends = [2, 1] if seats <= 5 else [3, 1]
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
    """List the points for each seat, given the seats in finishing order."""
    points = points_by_place(options, len(finish))
    return [points[finish.index(seat)] for seat in range(len(finish))]
