"""The rating finds out who is better."""

from random import Random

from benchmarks.ratings import ratings_after
from bot.boards.ratings import Skill, rated


def test_players_of_known_strength_end_in_order():
    final = ratings_after(400, Random(0))[-1]
    assert final == sorted(final, reverse=True)


def test_two_absent_players_tie_for_last():
    winner, first, second = rated([Skill()] * 3, [1, 3, 3])
    assert first == second
    assert winner.rating > Skill().rating > first.rating
