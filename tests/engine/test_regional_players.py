"""The computers under the regional rules and powers."""

from random import Random

import pytest

from bot.cli.simulate.simulation import next_move
from engine.cards import hand_of, parse_cards
from engine.coach.advice import advise, merits
from engine.coach.consequences import Consequences
from engine.coach.reasons import Fact
from engine.events import Kind
from engine.moves import parse_move
from engine.options import PRESETS
from engine.players import Level
from engine.players.belief import Belief
from engine.players.endgame import winning_moves
from engine.players.levels import choose, completion
from engine.players.planning import BIG_CLEARER, SINGLE, TRIPLE, TRUMP, planner
from engine.players.rollouts import roll_out
from engine.players.situation import UnseenCards
from engine.records import Record
from engine.round import apply, start
from engine.views import seat_view
from tests.engine.rounds import full_deal, round_of

PURGE = {"rank": "Q", "effect": "purge"}


pytestmark = pytest.mark.usefixtures("short_search")


def french(hands, moves=()):
    return Record(preset="french", hands=hands, moves=list(moves)).round()


def move_by(level, round_):
    return choose(level, seat_view(round_, round_.position.turn), Random(0))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("hand", "expected"),
    [("5D 5C 9S", "5C 5D"), ("5D 5C", "5C 5D"), ("5D 5C 2S", "None"), ("5D 9S", "None")],
)
def test_a_four_is_completed_unless_it_leaves_a_foul(level, hand, expected):
    round_ = french(["5S 5H 3C", "4C 6C", hand], ["0 5S 5H"])
    assert str(completion(level, seat_view(round_, 2))) == expected


@pytest.mark.parametrize("level", Level)
def test_a_four_is_not_completed_into_a_foul(level):
    options = {"complete_four": True, "forbidden_finish": True}
    assert (
        completion(level, seat_view(round_of(["2S 2H 3C", "4C", "2D 2C"], ["0 2S 2H"], **options), 2)) is None
    )


def test_only_easy_breaks_up_a_run_to_complete():
    round_ = round_of(["5S 5H 5D 3C", "4D", "3H 4C 5C 6C 7C"], ["0 5S 5H 5D"], complete_four=True, runs=True)
    assert [level for level in Level if completion(level, seat_view(round_, 2))] == [Level.EASY]


@pytest.mark.parametrize("level", Level)
def test_nobody_keeps_a_lone_two_for_last(level):
    assert str(move_by(level, french(["5S 2S", "4C 6C", "7C 8C"]))) == "2S"
    assert str(move_by(level, french(["4S 4H 3C", "5S 5H 2S", "7C"], ["0 4S 4H"]))) == "pass"


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
@pytest.mark.parametrize(("effect", "expected"), [("give", "give 2S"), ("purge", "name 2")])
def test_a_payment_does_not_leave_a_foul(level, effect, expected):
    powers = [{"rank": "2", "effect": "foul"}, {"rank": "Q", "effect": effect}]
    round_ = round_of(["QS 5S 2S", "4C 6C", "7C 8C"], ["0 QS"], powers=powers)
    assert str(move_by(level, round_)) == expected


def test_the_hint_explains_a_pass_that_avoids_a_foul():
    view = seat_view(french(["4S 4H 3C", "5S 5H 2S", "7C"], ["0 4S 4H"]), 1)
    assert advise(view).reason.fact is Fact.AVOIDS_FOUL


def test_a_match_that_binds_only_the_next_seat_is_not_called_unbeatable():
    round_ = round_of(["9S 9C 3C", "9H 9D 4C", "4D 5D", "KC KD"], ["0 9S 9C"], matching="match_or_pass")
    facts = {reason.fact for reason in merits(Consequences(seat_view(round_, 1), parse_move("9D 9H")))}
    assert Fact.WHOLE_GROUP in facts
    assert Fact.UNBEATABLE not in facts


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("hand", ["QS QH QD", "QS QH QD JK", "QS QH QD 7S 9S KS AS 2S"])
def test_ranks_are_named_legally_with_any_hand(level, hand):
    options = {"jokers": 1, "removed_ranks": ["3", "4"], "powers": [PURGE] * 2}
    round_ = round_of([hand, "5C 6C", "7C 8C"], ["0 QS QH QD"], **options)
    move = move_by(level, round_)
    assert len(move.faces) == 4
    apply(round_, 0, move)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [("QS QH 2S KS KH", "name K 2"), ("QS QH 3S 3H 4S 2S", "name 3 4"), ("QS QH", "name A 2")],
)
def test_a_purge_takes_ones_own_burdens_or_the_rivals_best(hand, expected):
    round_ = round_of([hand, "5C 6C 7D 8D 9D", "7C 8C 9C JC JD"], ["0 QS QH"], powers=[PURGE])
    assert str(move_by(Level.NORMAL, round_)) == expected


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("left", [7, 8, 13])
def test_a_large_gift_is_paid(level, left):
    hand = ["7S", *[rank + suit for rank in "3456" for suit in "SHDC"][:left]]
    round_ = round_of([" ".join(hand), "9C", "9D"], ["0 7S"], powers=[{"rank": "7", "effect": "give"}] * 8)
    assert len(apply(round_, 0, move_by(level, round_))[0].moves[-1].split()) == 2 + min(left, 8)


def test_the_planner_knows_sweeps_and_counted_clears():
    powers = [
        {"rank": "2", "effect": "sweep"},
        {"rank": "3", "count": 3, "effect": "sweep"},
        {"rank": "9", "count": 2, "effect": "clear"},
    ]
    plan = planner(round_of(["4C", "5C", "6C"], powers=powers).position.rules).plan

    def kinds(cards):
        return [group.kind for group in plan(hand_of(parse_cards(cards)))]

    assert kinds("3S 3H 3D 9S 9H 2S 2H") == [TRUMP, BIG_CLEARER, TRUMP, TRUMP]
    assert kinds("3S 9S 9H 9D") == [SINGLE, TRIPLE]


@pytest.mark.parametrize(
    ("options", "beatable"),
    [
        ({}, False),
        ({"bigger_sets": "any"}, True),
        ({"bigger_sets": "equal_or_higher"}, False),
        ({"powers": [{"rank": "4", "effect": "transparent"}]}, True),
        ({"powers": [{"rank": "any", "count": 2, "effect": "sweep"}]}, True),
        ({"powers": [{"rank": "any", "count": 3, "effect": "sweep"}]}, False),
    ],
)
def test_an_ace_is_counted_against_all_that_could_answer_it(options, beatable):
    position = round_of(["AS", "5C", "6C"], **options).position
    (ace,) = planner(position.rules).plan(position.hands[0])
    unseen = UnseenCards(position, hand_of(parse_cards("4S 4H 5C")), 3, False)
    assert bool(unseen.tier(ace)) is beatable


@pytest.mark.parametrize("even_deal", [False, True])
def test_the_last_rivals_hand_is_not_certain_while_cards_are_set_aside(even_deal):
    rng = Random(1)
    round_ = start(full_deal(rng, PRESETS["president"].changed({"even_deal": even_deal}), 3))
    while not round_.position.out:
        round_, _ = apply(round_, *next_move(round_, [Level.EASY] * 3, rng))
    assert Belief(seat_view(round_, round_.position.turn)).certain is not even_deal


def test_a_playout_completes_a_four():
    round_ = french(["5S 5H 3C", "6S 6H", "5D 5C"], ["0 5S 5H"])
    assert roll_out([round_.position.copy()], 2, lambda: False).tolist() == [[1, 0, 0]]


def test_the_solver_fears_a_completion_by_a_skipped_rival():
    def wins(**options):
        position = round_of(["9C", "5S 5H 5D 3C", "5C"], ["0 9C", "1 pass", "2 pass"], **options).position
        leads = position.rules.shapes.leads(position.hands[1], True)
        return list(winning_moves(position, 1, [play for play in leads if play.size == 3]))

    options = {"five_skip": True, "answer_own_play": True}
    assert wins(**options)
    assert not wins(**options, complete_four=True)


@pytest.mark.parametrize("preset", ["french", "american"])
def test_simulated_rounds_have_completions_and_no_fouls(preset):
    rng, out_of_turn = Random(0), 0
    for _ in range(4):
        round_ = start(full_deal(rng, PRESETS[preset], 4))
        while not round_.over:
            seat, move = next_move(round_, [Level.NORMAL, Level.EASY] * 2, rng)
            out_of_turn += seat != round_.position.turn
            round_, _ = apply(round_, seat, move)
        assert Kind.DEMOTED not in [event.kind for event in round_.events]
    assert out_of_turn
