"""The coach's verdicts: fair, repeatable, and right where the right move is known."""

import pickle
from dataclasses import replace
from random import Random

import pytest
from pydantic import TypeAdapter

from engine.cards import cards_in, hand_of, size
from engine.coach.judging import verdict_on
from engine.coach.reasons import Fact
from engine.coach.reviews import Verdict, decisions
from engine.match import deal_cards
from engine.moves import parse_move
from engine.options import PRESETS
from engine.records import Record
from engine.round import apply, start
from engine.views import seat_view
from tests.engine.coach.examples import position_of
from tests.engine.rounds import full_deal, play_out, redealt
from tests.engine.variants import mix, options_of

QUICK = 0.1


def judged(example, seed=0):
    round_, (move,) = position_of(example)
    return verdict_on(seat_view(round_, 0), move, seed)


def with_other_cards(rng, round_, moves):
    """A real round with the same first moves, in which seat 0's rivals were dealt other unplayed cards."""
    held, others = round_.position.hands, range(1, len(round_.position.hands))
    cards = cards_in(sum(held[1:]))
    rng.shuffle(cards)
    hands = list(round_.deal.hands)
    for seat in others:
        hands[seat] += hand_of(cards.pop() for _ in range(size(held[seat]))) - held[seat]
    other = start(replace(round_.deal, hands=tuple(hands)))
    for written in moves:
        seat, move = written.split(maxsplit=1)
        other, _ = apply(other, int(seat), parse_move(move))
    return other


def test_redealing_the_unseen_cards_changes_no_verdict_of_a_round():
    rng = Random("daifugo")
    rounds = play_out(rng, replace(deal_cards(PRESETS["daifugo"], 6, 0, (), rng), leader=1))
    changed = 0
    for after, view, move in decisions(rounds[-1], 0):
        other = with_other_cards(rng, rounds[after], rounds[after + 1].moves)
        changed += other.deal.hands != rounds[0].deal.hands
        twin = decisions(other, 0)[-1]
        assert verdict_on(twin.view, twin.move, after, QUICK) == verdict_on(view, move, after, QUICK)
    assert changed > 3


@pytest.mark.parametrize("seed", range(5))
def test_no_secret_reaches_a_verdict_under_any_rules(seed):
    rng = Random(seed)
    rounds = play_out(rng, full_deal(rng, options_of(mix(seed)), 5))
    asked = decisions(rounds[-1], 0)
    for after, view, move in [*[decision for decision in asked if decision.view.debt][-1:], *asked[-2:]]:
        other = seat_view(redealt(rng, rounds[after], 0), 0)
        assert verdict_on(other, move, 1, QUICK) == verdict_on(view, move, 1, QUICK)


def test_decisions_are_a_seats_own_turns_and_no_completion():
    hands = ["5C 5D 9C 3C", "KC KD", "5H 5S 4C"]
    moves = ["0 5C 5D", "2 5H 5S", "2 4C", "0 9C", "1 KC", "0 pass"]
    round_ = Record(hands=hands, moves=moves, options={"complete_four": True}).round()
    assert [(after, str(move)) for after, _, move in decisions(round_, 2)] == [(2, "4C")]
    assert [len(view.cards()) for _, view, _ in decisions(round_, 0)] == [4, 2, 1]


def test_throwing_away_a_sure_win_is_a_mistake_with_one_reason():
    verdict = judged(("3C 2C | | 3C", {"rivals": ["4S", "4D"]}))
    assert (verdict.mistake, verdict.best, verdict.merit.fact) == (True, "2C", Fact.FINISH_NEXT)
    assert verdict.flaws == ()
    assert verdict.place - verdict.cost == pytest.approx(1, abs=0.05)
    stored = TypeAdapter(Verdict)
    assert stored.validate_json(stored.dump_json(verdict)) == pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_win_that_the_lowest_play_would_miss_stands_out():
    verdict = judged(("3C 2C | | 2C", {"rivals": ["4S", "4D"]}))
    assert (verdict.cost, verdict.runner_up, verdict.merit.fact) == (0, "3C", Fact.FINISH_NEXT)
    assert verdict.gain > 0.5


def test_a_good_move_is_praised_though_another_is_as_good():
    verdict = judged(("3C 2C 2D | | 2C", {"rivals": ["4S", "4D"]}))
    assert (verdict.runner_up, verdict.reason.fact) == ("3C", Fact.WAY_OUT)


def test_a_forced_move_costs_nothing():
    verdict = judged("3C 5C | 7H | pass")
    assert (verdict.forced, verdict.mistake, verdict.cost) == (True, False, 0)


def test_one_sure_win_is_no_worse_than_another():
    verdict = judged(("3C 8C 2C | | 2C", {"eight_kill": True}))
    assert (verdict.mistake, verdict.gain) == (False, 0)
    assert verdict.cost < 0.02
