"""Every level's analysis agrees with its choice."""

from random import Random

import pytest

from engine.options import PRESETS
from engine.players import Level, expert
from engine.players.levels import COMPUTERS
from engine.round import apply
from engine.views import seat_view
from tests.engine.rounds import full_deal, play_out


@pytest.mark.parametrize("level", Level)
def test_candidates_are_legal_and_best_first_and_the_first_is_the_choice(level, monkeypatch):
    monkeypatch.setattr(expert, "PLAYOUTS", 1)
    monkeypatch.setattr(expert, "_DEALS_A_BATCH", 2)
    rng, computer = Random(2), COMPUTERS[level]
    rounds = play_out(rng, full_deal(rng, PRESETS["daifugo"].changed({"seven_pass": True}), 4))[:-1]
    owing = [round_ for round_ in rounds if round_.position.debts]
    assert owing
    scores_differ = False
    for round_ in [*owing[:2], *rounds[::7], *rounds[-4:]]:
        seat = round_.position.to_act()[0]
        view = seat_view(round_, seat)
        moves, scores = zip(*computer.analyse(view, Random(1)), strict=True)
        assert moves[0] == computer.choose(view, Random(1))
        assert list(scores) == sorted(scores, reverse=True)
        assert len(set(moves)) == len(moves)
        for move in moves:
            apply(round_, seat, move)
        scores_differ |= scores[0] > scores[-1]
    assert scores_differ


def test_a_search_with_no_time_still_has_candidates():
    rng = Random(2)
    round_ = play_out(rng, full_deal(rng, PRESETS["president"], 4))[0]
    view = seat_view(round_, round_.position.turn)
    best, *_ = COMPUTERS[Level.EXPERT].analyse(view, rng, lambda: True)
    assert best.move == COMPUTERS[Level.NORMAL].choose(view, rng)
