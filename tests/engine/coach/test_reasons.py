"""Each kind of reason is given where it should be, and is true wherever it is given."""

import json
from random import Random

import pytest

from engine.coach.advice import compare, drawbacks, merits
from engine.coach.consequences import Consequences
from engine.coach.reasons import Basis, Fact
from engine.moves import PASS, parse_move
from engine.options import PRESETS
from engine.records import record_of
from engine.views import seat_view
from tests.engine.coach.claims import Claim
from tests.engine.coach.examples import EXAMPLES, position_of
from tests.engine.coach.made_moves import Made, refereed
from tests.engine.rounds import full_deal, play_out, random_move
from tests.engine.variants import options_of, variants

VARIANTS = {
    name: variant for name, variant in variants(8).items() if name.startswith("mix") or name in PRESETS
}


def checked_reasons(round_, moves):
    """The reasons for each move, and against it beside each other one, once the referee has agreed."""
    view, referee = (
        seat_view(round_, round_.position.turn),
        refereed(json.loads(json.dumps(record_of(round_)))),
    )
    prospects = {move: Consequences(view, move) for move in moves}
    made = {move: Made(referee, view.seat, str(move)) for move in moves}
    found = {move: [] for move in moves}
    for move, prospect in prospects.items():
        for other in moves:
            for reason in merits(prospect) if other == move else drawbacks(prospect, prospects[other]):
                claim = Claim(reason, made[move], made[other])
                assert getattr(claim, reason.fact)(), (reason, str(move))
                assert claim.rests_on(made[other]), (reason, str(move))
                found[move].append(reason)
    return found


@pytest.mark.parametrize(
    "fact", [fact for fact in Fact if fact not in (Fact.ENDS_BETTER, Fact.KEEPS_INSTEAD)]
)
def test_each_kind_of_reason_is_given_and_true(fact):
    round_, moves = position_of(EXAMPLES[fact])
    assert fact in [reason.fact for reason in checked_reasons(round_, moves)[moves[0]]]


@pytest.mark.parametrize(("rank", "count", "is_told"), [("9", 0, True), ("9", 2, False), ("any", 2, False)])
def test_a_lone_card_is_worth_saving_for_a_power_only_if_it_has_one(rank, count, is_told):
    powers = [{"rank": rank, "count": count, "effect": "transparent"}]
    round_, moves = position_of(("3C 9C KC | 7H | 9C, pass", {"powers": powers}))
    facts = [reason.fact for reason in checked_reasons(round_, moves)[moves[0]]]
    assert (Fact.SPENDS_POWER in facts) is is_told


@pytest.mark.parametrize("name", VARIANTS)
def test_every_reason_for_any_move_is_true(name):
    rng = Random(name)
    rounds = play_out(rng, full_deal(rng, options_of(VARIANTS[name]), rng.choice([4, 5, 6])))[:-1]
    short = [round_ for round_ in rounds if len(seat_view(round_, round_.position.turn).cards()) <= 8]
    for round_ in [
        *rng.sample(short, min(len(short), 5)),
        *[round_ for round_ in short if round_.position.debts][-1:],
    ]:
        view = seat_view(round_, round_.position.turn)
        passing = [PASS] if round_.position.pile and not view.debt else []
        moves = [*dict.fromkeys([random_move(rng, view), random_move(rng, view), *passing])]
        assert all(checked_reasons(round_, moves).values())


@pytest.mark.parametrize(
    ("basis", "example"),
    [
        (None, "3C 7C AC 2C 2D | 5H | AC"),
        (Basis.CLEARS, ("3C 8C | 5H | 8C", {"eight_kill": True})),
        (Basis.SUIT_LOCK, ("3C 5C AH | 5H | AH", {"suit_lock": True})),
        (Basis.LOCK, ("3C 5C 8C | 7H | 8C", {"number_lock": True})),
        (Basis.TURNS_ORDER, ("5C 5D 5H 5S KC | | 5C 5D 5H 5S", {"revolution": "ranks", "clear_after": 0})),
        (Basis.SHORT_HANDS, ("5C 5D 9C | | 5C 5D", {"rivals": ["4S", "4D"]})),
        (Basis.BETTER_CARDS_GONE, "3C AC 2C 2D 2H 2S | 5H | AC"),
    ],
)
def test_a_claim_of_few_answers_says_what_it_rests_on(basis, example):
    round_, moves = position_of(example)
    assert {reason.basis for reason in checked_reasons(round_, moves)[moves[0]]} == {None, basis}


@pytest.mark.parametrize(
    ("example", "fact", "cards"),
    [
        (
            ("4H 4C 5C 9D 7C 7D AC | | give 4H AC, give 5C 9D | 7C 7D", {"seven_pass": True}),
            "gives_stronger",
            "AC",
        ),
        ("3C 5C 9C 2C 2D | AH | 2C, pass", "spends_winner", "2C"),
        ("3C 9C 9D 2C 2D | 7H | 9C, 2C", "wins_lead_for", "3C"),
        ("3C 9C 9D JC | 7H | 9C, JC", "splits", "9C 9D"),
    ],
)
def test_of_several_true_reasons_the_one_behind_the_cost_is_given(example, fact, cards):
    round_, (played, best) = position_of(example)
    merit, flaws = compare(seat_view(round_, 0), best, played)
    assert [(reason.fact, reason.cards) for reason in (merit, *flaws) if reason] == [(fact, cards)]


def test_a_comparison_does_not_say_one_thing_twice():
    round_, _ = position_of("3C 5C 2C | 7H")
    merit, flaws = compare(seat_view(round_, 0), PASS, parse_move("2C"))
    assert (merit, [flaw.cards for flaw in flaws]) == (None, ["2C"])


def test_a_comparison_gives_no_merit_that_both_moves_have():
    round_, _ = position_of("5C 5D 9C 9D KC | 4H")
    merit, flaws = compare(seat_view(round_, 0), parse_move("5C"), parse_move("5D"))
    assert (merit.fact, flaws) == (Fact.ENDS_BETTER, ())
