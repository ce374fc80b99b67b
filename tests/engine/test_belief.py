"""What a seat makes of the round's history, and the deals that it guesses."""

from random import Random

import pytest

from engine.cards import CARD_NAMES, ONE, RANK_NAMES, cards_in, copies, holds, parse_card, rank_of, size
from engine.moves import parse_move
from engine.options import PRESETS
from engine.players import normal
from engine.players.belief import Belief
from engine.players.network.history import (
    AGED,
    AGES,
    KINDS,
    PASSED_OVER,
    PLAYED,
    SHAPES,
    WENT_OVER,
    History,
)
from engine.round import apply, start
from engine.views import seat_view
from tests.engine.rounds import full_deal, play_out, round_of
from tests.engine.variants import options_of, variants

MIXES = {name: variant for name, variant in variants(30).items() if name.startswith("mix") or name in PRESETS}


def ranks_in(round_, seat, kind, size=1, age=0):
    """Name the ranks in one of a seat's clues."""
    (clues,) = History(round_.position.rules, round_.events).of_seats([seat])
    mask = clues[:AGED].reshape(AGES, KINDS, SHAPES)[age, kind, size - 1]
    return " ".join(name for rank, name in enumerate(RANK_NAMES) if mask >> rank & 1)


def test_a_pass_and_a_play_leave_clues_that_age_with_each_play():
    hands, moves = ["9S 9H 3S 4S", "QH QD 5H 6H", "7H 8H"], ["0 9S 9H", "1 QH QD", "2 pass", "0 pass"]
    round_ = round_of(hands, moves)
    assert ranks_in(round_, 1, WENT_OVER, size=2) == "10 J"
    assert ranks_in(round_, 1, PLAYED, size=2) == "Q"
    assert ranks_in(round_, 2, PASSED_OVER, size=2) == "K A 2 JK"
    assert ranks_in(round_, 2, PASSED_OVER) == ""
    later = round_of(hands, [*moves, "1 5H"])
    assert [ranks_in(later, 1, WENT_OVER, size=2, age=age) for age in range(AGES)] == ["", "10 J", ""]
    assert ranks_in(later, 1, WENT_OVER) == "3 4"


@pytest.mark.parametrize(
    ("effect", "moves", "passed_over"),
    [
        ("transparent", ["0 KS", "1 9H", "2 pass"], "A 2 JK"),
        ("back", ["0 5S", "1 9H", "2 pass"], "3 4 5 6 7 8 JK"),
        ("revolution", ["0 5S", "1 9H", "2 pass"], "3 4 5 6 7 8 JK"),
    ],
)
def test_a_pass_is_read_against_what_a_power_left_to_beat(effect, moves, passed_over):
    round_ = round_of(["KS 5S 3S", "9H 3H", "3D 3C"], moves, powers=[{"rank": "9", "effect": effect}])
    assert ranks_in(round_, 2, PASSED_OVER) == passed_over


@pytest.mark.parametrize("name", ["daifugo", "french", "mix-1"])
def test_following_move_by_move_gives_the_same_clues_as_all_at_once(name):
    rng = Random(name)
    rounds = play_out(rng, full_deal(rng, options_of(MIXES[name]), 4))
    rules, followed = rounds[0].position.rules, 0
    history = History(rules)
    for round_ in rounds:
        history.follow(round_.events[followed:])
        followed = len(round_.events)
    assert (history.of_seats(range(4)) == History(rules, rounds[-1].events).of_seats(range(4))).all()


@pytest.mark.parametrize("name", MIXES)
def test_guessed_hands_fit_the_counts_and_the_unseen_cards(name):
    rng = Random(name)
    for round_ in rng.sample(
        play_out(rng, full_deal(rng, options_of(MIXES[name]), rng.choice([3, 4, 9])))[:-1], 3
    ):
        view = seat_view(round_, round_.position.turn)
        for hands in Belief(view).deals(4, rng):
            assert tuple(map(size, hands)) == view.public.counts
            assert hands[view.seat] == view.hand
            assert holds(round_.position.unseen, [card for hand in hands for card in cards_in(hand)])


def exchanged(rng):
    return start(next(deal for _ in range(9) if (deal := full_deal(rng, PRESETS["daifugo"], 4)).previous))


def test_guessed_hands_fit_the_exchange():
    round_ = exchanged(rng := Random(4))
    president, *_, beggar = round_.deal.previous
    view = seat_view(round_, president)
    tribute, returned = (transfer.cards for transfer in view.transfers)
    order = view.public.board.rules.weakest_first
    for hands in Belief(view).deals(200, rng):
        assert holds(hands[beggar], cards_in(returned))
        assert not hands[beggar] & ONE[order(hands[beggar] + tribute)[-2]]


def test_whoever_returned_their_weakest_is_guessed_to_hold_none_weaker():
    round_ = exchanged(rng := Random(4))
    president, *_, beggar = round_.deal.previous
    view = seat_view(round_, beggar)
    _, returned = (transfer.cards for transfer in view.transfers)
    order = view.public.board.rules.weakest_first
    for hands in Belief(view).deals(200, rng):
        assert order(hands[president] + returned)[:2] == order(returned)


def test_no_hand_is_guessed_to_hold_a_purged_rank():
    powers = [{"rank": "Q", "effect": "purge"}]
    round_ = round_of(["QS 3S", "5C 6C", "7C 8C"], ["0 QS", "0 name Q"], powers=powers)
    assert parse_card("QC") not in Belief(seat_view(round_, 1)).cards


def test_a_rival_who_leads_a_single_is_guessed_not_to_hold_its_pair():
    deal = next(
        deal for seed in range(9) if not (deal := full_deal(Random(seed), PRESETS["president"], 4)).previous
    )
    round_ = start(deal)
    leader, view = round_.turn, seat_view(round_, round_.turn)
    card = view.cards()[0]
    round_, _ = apply(round_, leader, parse_move(CARD_NAMES[card]))
    belief = Belief(seat_view(round_, round_.turn))
    deals = belief.deals(400, Random(0))
    same_rank = [other for other in belief.cards if rank_of(other) == rank_of(card)]
    assert same_rank
    # A blind deal would give the leader each of them about one time in three.
    assert all(sum(copies(hands[leader], other) for hands in deals) < 400 / 6 for other in same_rank)


def test_guessed_deals_put_more_cards_in_the_right_hand_than_blind_ones():
    rng, guessed, blind = Random(1), 0, 0
    for _ in range(4):
        rounds = play_out(rng, full_deal(rng, PRESETS["daifugo"], 4), lambda _, view: normal.choose(view))
        for round_ in rounds[15:45:6]:
            view, truth = seat_view(round_, round_.turn), round_.position.hands
            rivals = [seat for seat in range(4) if seat != view.seat]
            blind += sum(view.counts[seat] ** 2 for seat in rivals) / size(view.unseen)
            deals = Belief(view).deals(20, rng)
            guessed += sum(size(hands[seat] & truth[seat]) for hands in deals for seat in rivals) / 20
    assert guessed > 1.1 * blind
