"""Sharing people out among tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, cycle, product
from math import ceil
from typing import TypeAlias

Tables: TypeAlias = list[list[int]]

_REACH = 2
"""How many tables up or down someone may be moved, to meet new people."""


def table_sizes(people: int, largest: int) -> list[int]:
    """Largest first. As few tables as will do, unless all can be fours and cannot be fives."""
    if people % largest and largest > 4 and not people % 4:
        return [4] * (people // 4)
    tables = ceil(people / largest)
    return [people // tables + (number < people % tables) for number in range(tables)]


def seeded(best_first: Sequence[int], sizes: Sequence[int]) -> Tables:
    """Dealt out and back, so that the best are kept apart and the tables are of like strength."""
    tables: Tables = [[] for _ in sizes]
    # The smaller tables come first, since they are the easier to go on from.
    smallest_first = range(len(sizes))[::-1]
    with_room = (n for n in cycle([*smallest_first, *smallest_first[::-1]]) if len(tables[n]) < sizes[n])
    for person in best_first:
        tables[next(with_room)].append(person)
    return tables


def by_standing(best_first: Sequence[int], sizes: Sequence[int], earlier: Iterable[Sequence[int]]) -> Tables:
    """Neighbours in the standings sit together. Then people swap while that saves a repeat meeting."""
    queue = iter(best_first)
    tables = [[next(queue) for _ in range(size)] for size in sizes]
    home = {person: number for number, table in enumerate(tables) for person in table}
    met = Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2))

    def repeats(person: int, table: list[int], leaving: int) -> int:
        return sum(met[frozenset((person, other))] for other in table if other != leaving)

    def swap(upper: int, lower: int) -> bool:
        above, below = tables[upper], tables[lower]
        for down, up in product(above[::-1], below):
            if max(abs(home[down] - lower), abs(home[up] - upper)) > _REACH:
                continue
            staying = repeats(down, above, down) + repeats(up, below, up)
            if staying and repeats(down, below, up) + repeats(up, above, down) < staying:
                above[above.index(down)], below[below.index(up)] = up, down
                return True
        return False

    near = [(upper, upper + gap) for gap in range(1, _REACH + 1) for upper in range(len(tables) - gap)]
    while sum(swap(*pair) for pair in near):
        pass
    return tables
