"""The computer players: fair, legal, and right where the right move is known."""

from random import Random

import pytest

from engine.cards import FIVE, HEARTS, NINE, ONE, SPADES, card_of, cards_in, holds, parse_card, size
from engine.moves import PASS, move_of
from engine.options import PRESETS
from engine.players import Level, belief, expert, normal
from engine.players.belief import Belief
from engine.players.levels import choose, completion
from engine.players.normal_features import FEATURES
from engine.players.planning import planner
from engine.records import Record
from engine.round import apply
from engine.views import seat_view
from tests.engine.rounds import full_deal, play_out, redealt, round_of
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


def test_there_is_a_weight_for_each_feature():
    assert len(normal.weights()) == FEATURES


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


@pytest.mark.parametrize("name", MIXES)
def test_guessed_hands_fit_the_counts_and_the_unseen_cards(name):
    rng = Random(name)
    for round_ in rng.sample(play_out(rng, full_deal(rng, options_of(MIXES[name]), 4))[:-1], 3):
        view = seat_view(round_, round_.position.turn)
        belief = Belief(view)
        hands = belief.hands(belief.planners(rng), rng)
        assert tuple(map(size, hands)) == view.public.counts
        assert hands[view.seat] == view.hand
        assert holds(round_.position.unseen, [card for hand in hands for card in cards_in(hand)])


def test_guessed_hands_fit_the_exchange():
    rng = Random(4)
    deal = next(deal for _ in range(9) if (deal := full_deal(rng, PRESETS["daifugo"], 4)).previous)
    president, beggar = deal.previous[0], deal.previous[-1]
    view = seat_view(play_out(rng, deal)[0], president)
    tribute, returned = (transfer.cards for transfer in view.transfers)
    order = view.public.board.rules.weakest_first
    for _ in range(30):
        hand = Belief(view).hands(0, rng)[beggar]
        assert holds(hand, cards_in(returned))
        assert not hand & ONE[order(hand + tribute)[-2]]


@pytest.mark.parametrize("planners", [0, -1])
def test_whoever_returned_their_weakest_is_guessed_to_hold_none_weaker(planners):
    rng = Random(4)
    deal = next(deal for _ in range(9) if (deal := full_deal(rng, PRESETS["daifugo"], 4)).previous)
    view = seat_view(play_out(rng, deal)[0], deal.previous[-1])
    _, returned = (transfer.cards for transfer in view.transfers)
    order = view.public.board.rules.weakest_first
    for _ in range(30):
        hand = Belief(view).hands(planners, rng)[deal.previous[0]]
        assert order(hand + returned)[:2] == order(returned)


def test_a_rival_who_leads_a_single_is_guessed_not_to_hold_its_pair():
    round_ = round_of(["5S 9S KS", "6H 7H 8H", "5H 7D 8D"], ["0 5S"])
    chances = dict(Belief(seat_view(round_, 1)).chances(planners=-1))
    assert chances[card_of(FIVE, HEARTS)][0] < chances[card_of(NINE, SPADES)][0] / 3


def test_chances_fill_every_hand():
    rows = belief.fit_chances([[9, 1, 1], [4, 1, 1], [1, 1, 1], [1e-9, 1, 1]], rooms=[1, 3, 0])
    assert [sum(row) for row in rows] == pytest.approx([1] * 4)
    assert [sum(column) for column in zip(*rows, strict=True)] == pytest.approx([1, 3, 0], abs=0.01)


def test_every_tell_has_a_weight():
    assert len(belief.clue_weights()) == belief.CLUES


def test_a_rival_who_holds_a_card_back_is_taken_to_plan():
    hands = ["9S 3S 4S", "5H 6H", "7H 8H"]
    round_ = round_of(hands, ["0 9S", "1 pass", "2 pass", "0 3S"])
    assert all(Belief(seat_view(round_, 1)).planners(Random(seed)) & 1 for seed in range(20))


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
