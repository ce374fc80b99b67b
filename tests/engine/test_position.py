from dataclasses import fields
from random import Random

from engine.options import PRESETS
from engine.position import Position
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
