from dataclasses import fields
from random import Random

import pytest

from engine.options import PRESETS, Options
from engine.position import Position
from engine.rulebook import rulebook
from tests.engine.rounds import full_deal, play_out


def test_a_copy_has_every_field_and_hands_of_its_own():
    position = Position(**{field.name: [field.name] for field in fields(Position)})
    copied = position.copy()
    assert copied == position
    assert copied.hands is not position.hands


def test_every_field_that_a_copy_shares_is_immutable():
    rng = Random(1)
    for round_ in play_out(rng, full_deal(rng, PRESETS["daifugo"], 4)):
        values = {field.name: getattr(round_.position, field.name) for field in fields(Position)}
        assert [name for name, value in values.items() if value.__hash__ is None] == ["hands"]


@pytest.mark.parametrize("seats", [3, 5, 9, 16])
@pytest.mark.parametrize("direction", [1, -1])
def test_the_next_seat_is_the_first_that_a_walk_round_the_table_meets(seats, direction):
    rng, position = Random(seats), Position(rulebook(Options(), seats), [], 0, (), 0, 0, direction=direction)
    for _ in range(200):
        seat, among = rng.randrange(seats), rng.sample(range(seats), rng.randint(1, 3))
        walk = [(seat + step * direction) % seats for step in range(1, seats + 1)]
        assert position.next_seat(seat, sum(1 << other for other in among)) == min(among, key=walk.index)
