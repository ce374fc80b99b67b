"""Every level's analysis agrees with its choice."""

import math
from itertools import count
from random import Random

import pytest

from engine.moves import parse_move
from engine.options import PRESETS
from engine.players import Level, expert, policy
from engine.players.levels import COMPUTERS
from engine.players.rollouts import HORIZON, Rollouts
from engine.round import apply, start
from engine.views import seat_view
from tests.engine.rounds import full_deal, play_out, round_of


@pytest.mark.parametrize("level", Level)
@pytest.mark.usefixtures("short_search")
def test_candidates_are_legal_and_best_first_and_the_first_is_the_choice(level):
    rng, computer = Random(2), COMPUTERS[level]
    rounds = play_out(rng, full_deal(rng, PRESETS["daifugo"].changed({"seven_pass": True}), 4))[:-1]
    owing = [round_ for round_ in rounds if round_.position.debts]
    assert owing
    scores_differ = False
    for round_ in [*owing[:2], *rounds[::7], *rounds[-4:]]:
        seat = round_.position.to_act()[0]
        view = seat_view(round_, seat)
        moves, scores, *_ = zip(*computer.analyse(view, Random(1)), strict=True)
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
    assert (best.move, best.place) == (policy.choose(view), None)
    assert expert.choose(view, rng, lambda: True) == best.move


def test_a_search_that_is_stopped_keeps_what_it_had_found():
    rng, asked = Random(2), count()
    round_ = play_out(rng, full_deal(rng, PRESETS["president"], 4))[0]
    rollouts = Rollouts(seat_view(round_, round_.position.turn), rng)
    assert rollouts.run(rollouts.moves[:2], 4)
    before = rollouts.place(rollouts.moves[0])
    assert not rollouts.run(rollouts.moves[:2], 4, lambda: next(asked) > 2)
    assert rollouts.place(rollouts.moves[0]) == before


def test_each_candidate_has_an_expected_place_and_its_error():
    rng = Random(3)
    round_ = play_out(rng, full_deal(rng, PRESETS["president"], 4))[1]
    for candidate in expert.analyse(seat_view(round_, round_.position.turn), rng):
        assert 1 < candidate.place < 4
        assert 0 < candidate.error < 0.3


def test_a_sure_win_is_first_place_with_no_error():
    round_ = round_of(["3C 2H", "5C 7C", "6C 8D"])
    best, *_ = expert.analyse(seat_view(round_, 0), Random(0))
    assert (str(best.move), best.place, best.error) == ("2H", 1, 0)


def test_a_move_in_other_suits_stands_for_the_same_one_unless_suits_matter():
    hands = ["5C 5S 9H", "6C 7C", "6D 8D"]
    for suit_lock, expected in [(False, "5C"), (True, "5S")]:
        rollouts = Rollouts(seat_view(round_of(hands, suit_lock=suit_lock), 0), Random(0))
        assert str(rollouts.include(parse_move("5S"))) == expected


def views_with_a_choice(seed):
    """List the views of a round of the bare network in which it has more than one likely move."""
    round_, views = start(full_deal(Random(seed), PRESETS["uecda"], 5)), []
    while not round_.over:
        view = seat_view(round_, round_.turn)
        if sum(logit > -3 for logit in policy.logits(view).values()) > 1:
            views.append(view)
        round_, _ = apply(round_, view.seat, policy.choose(view))
    return views


def test_a_search_stops_the_first_time_that_it_is_told_to():
    asked = []
    expert.choose(views_with_a_choice(1)[0], Random(1), lambda: asked.append(True) or len(asked) > 2)
    assert len(asked) == 3


def test_only_a_rollout_to_the_end_always_gives_a_certain_place():
    view = views_with_a_choice(1)[0]
    for to_the_end in False, True:
        rollouts = Rollouts(view, Random(1), math.inf if to_the_end else HORIZON)
        rollouts.run(rollouts.moves[:1], 4)
        assert (set(rollouts.chances(rollouts.moves[0]).flat) == {0, 1}) == to_the_end
