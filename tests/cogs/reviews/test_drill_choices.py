"""The moves that a drill offers, at every kind of decision in whole rounds."""

from random import Random

import pytest

from bot.reviews.drill_answers import is_same_move
from bot.reviews.drills import Drill
from cogs.reviews.drill_choices import choice_label, choices
from engine.coach.reviews import Verdict
from engine.moves import Verb
from engine.records import Record
from engine.round import apply
from engine.views import seat_view

POWERS = {"seven_pass": True, "ten_discard": True, "powers": [{"rank": "Q", "effect": "purge"}]}


def offered(view, played, best):
    return choices(Drill(1, "president", "", view, Verdict(str(played), str(best), 2), 0))


@pytest.mark.parametrize(
    ("preset", "options", "verbs"),
    [("president", {}, {Verb.PLAY, Verb.PASS}), ("daifugo", POWERS, set(Verb))],
)
def test_both_weighed_moves_are_offered_among_legal_ones_in_an_order_that_tells_nothing(
    preset, options, verbs
):
    rng, met = Random(1), set()
    deck = [
        rank + suit
        for rank in ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
        for suit in "CDHS"
    ]
    for _round in range(2):
        rng.shuffle(deck)
        hands = [" ".join(deck[seat::3]) for seat in range(3)]
        round_ = Record(preset=preset, options=options, hands=hands, leader=0).round()
        while seats := round_.position.to_act():
            view = seat_view(round_, seats[0])
            legal = view.legal_moves()
            played, best = rng.choice(legal), rng.choice(legal)
            moves = offered(view, played, best)
            assert set(moves) <= set(legal)
            assert len(set(map(choice_label, moves))) == len(moves) <= 16
            for weighed in (played, best):
                assert any(is_same_move(view, move, str(weighed)) for move in moves)
            assert moves == offered(view, best, played)
            met.add(played.verb)
            round_, _events = apply(round_, view.seat, played)
    assert met == verbs
