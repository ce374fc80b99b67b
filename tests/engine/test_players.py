"""The computer players: fair, legal, and right where the right move is known."""

from random import Random

import pytest

from engine.cards import ONE, parse_card, size
from engine.moves import PASS, move_of
from engine.options import PRESETS
from engine.players import Level, expert, normal, policy
from engine.players.levels import choose, completion
from engine.players.planning import planner
from engine.records import Record
from engine.round import apply
from engine.views import seat_view
from tests.engine.rounds import full_deal, play_out, redealt
from tests.engine.variants import options_of, variants

MIXES = {name: variant for name, variant in variants(30).items() if name.startswith("mix") or name in PRESETS}


def planned(_, view):
    return normal.choose(view)


def planned_round(rng, name, seats):
    deal = full_deal(rng, options_of(MIXES[name]), seats)
    return play_out(rng, deal, planned, lambda _, view: completion(Level.NORMAL, view))


def suggestion(level, preset, hands, moves=(), **options):
    round_ = Record(preset=preset, hands=hands, moves=list(moves), options=options, leader=0).round()
    return str(choose(level, seat_view(round_, round_.position.turn), Random(0)))


@pytest.mark.parametrize("name", MIXES)
@pytest.mark.usefixtures("short_search")
def test_no_level_moves_illegally_or_looks_at_hidden_cards(name):
    rng = Random(name)
    rounds = planned_round(rng, name, rng.choice([3, 4, 5, 9, 16]))
    assert rounds[-1].over
    owing = [round_ for round_ in rounds if round_.position.debts][-1:]
    for round_ in [*owing, rng.choice(rounds[:-1]), rounds[-4:][0]]:
        seat = round_.position.turn
        for level in Level:
            move = choose(level, seat_view(round_, seat), Random(1))
            apply(round_, seat, move)
            assert choose(level, seat_view(redealt(rng, round_, seat), seat), Random(1)) == move


def test_normal_takes_a_lesser_choice_now_and_then():
    rng = Random(1)
    rounds = [round_ for _ in range(3) for round_ in planned_round(rng, "president", 4)[:-1]]
    views = [view for round_ in rounds if len(policy.logits(view := seat_view(round_, round_.turn))) > 1]
    lesser = sum(normal.choose(view) != policy.choose(view) for view in views)
    assert 0.1 < lesser / len(views) < 0.5


def test_a_hand_is_planned_into_the_fewest_groups():
    position = Record(preset="daifugo", hands=["3S 4S 5S 5H 9D 9C JK", "4C", "6C"]).round().position
    groups = planner(position.rules).plan(position.hands[0])
    assert sorted(group.size for group in groups) == [1, 1, 2, 3]
    assert ONE[parse_card("JK")] in [group.cards for group in groups]


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT])
def test_a_forced_way_out_is_seen(level):
    assert suggestion(level, "daifugo", ["4C 8H", "5C", "6C"]) == "8H"
    assert suggestion(level, "president", ["3C 2H 2S", "5C", "6C 6D"]) in ("2H", "2S", "2H 2S")


def test_the_expert_wins_every_two_hand_endgame_that_can_be_won():
    def wins(round_, seat):
        """By trying everything."""
        if round_.over:
            return round_.position.out[-1] != seat
        turn = round_.position.turn
        moves = [*map(move_of, seat_view(round_, turn).plays()), *[PASS] * bool(round_.position.pile)]
        return (any if turn == seat else all)(wins(apply(round_, turn, move)[0], seat) for move in moves)

    checked = 0
    for seed in range(25):
        rng = Random(seed)
        for round_ in play_out(rng, full_deal(rng, PRESETS["president"], 3))[:-1]:
            position, seat = round_.position, round_.position.turn
            if position.still_in.bit_count() == 2 and 4 < size(position.unseen) <= 7 and wins(round_, seat):
                assert wins(apply(round_, seat, expert.choose(seat_view(round_, seat), rng))[0], seat)
                checked += 1
    assert checked > 20
