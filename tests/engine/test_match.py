from itertools import pairwise
from random import Random

import pytest

from engine.cards import RANK_NAMES, deck_for, rank_of, size
from engine.match import Match, deal_cards, next_deal, score_round, seat_players
from engine.options import PRESETS, Options
from engine.players import easy
from tests.engine.referee_options import ORDERS
from tests.engine.rounds import play_out

ANN, BEN, CAT, DEE, EVE, FAY = range(10, 16)
FOUR = [ANN, BEN, CAT, DEE]


def played(*orders, **options):
    """A match after rounds that the players finished in these orders."""
    match = Match(Options(**options))
    for order in orders:
        match = seat_players(match, sorted(order))
        match = score_round(match, [match.seating.index(player) for player in order])
    return match


def test_first_round_seats_players_as_they_came():
    match = seat_players(Match(Options()), [CAT, ANN, BEN])
    assert (match.seating, match.order, match.over) == ((CAT, ANN, BEN), (), False)
    assert match.totals == {ANN: 0, BEN: 0, CAT: 0}


@pytest.mark.parametrize("rank_order", ORDERS)
@pytest.mark.parametrize("seats", [3, 8, 16])
def test_highest_draw_deals_and_ties_redraw(rank_order, seats):
    order = [*ORDERS[rank_order].split(), "JK"]
    match = seat_players(Match(Options(rank_order=rank_order, jokers=1)), range(seats))
    redraws = 0
    for seed in range(100):
        deal, draws = next_deal(match, Random(seed))
        drawing = list(range(seats))
        for draw in draws:
            assert [seat for seat, _ in draw] == drawing
            strengths = {seat: order.index(RANK_NAMES[rank_of(card)]) for seat, card in draw}
            drawing = [seat for seat in drawing if strengths[seat] == max(strengths.values())]
        assert (drawing, deal.previous) == ([deal.dealer], ())
        redraws += len(draws) - 1
    assert redraws


@pytest.mark.parametrize("seats", range(3, 17))
def test_every_card_is_dealt_from_the_dealers_left(seats):
    deal = deal_cards(Options(jokers=1), seats, 1, (), Random(seats))
    sizes = [size(deal.hands[(2 + step) % seats]) for step in range(seats)]
    assert sum(deal.hands) == deck_for(seats, 1)
    assert sum(sizes) == (53 if seats <= 8 else 106)
    assert all(earlier >= later for earlier, later in pairwise(sizes))
    assert sizes[0] - sizes[-1] <= 1


@pytest.mark.parametrize(("seats", "each"), [(3, 17), (4, 13), (7, 7), (16, 6)])
def test_even_deal_sets_the_leftover_cards_aside(seats, each):
    deal = deal_cards(Options(even_deal=True), seats, 0, (), Random(seats))
    assert list(map(size, deal.hands)) == [each] * seats


def test_reseat_puts_players_in_finishing_order():
    match = seat_players(played([CAT, ANN, DEE, BEN]), FOUR)
    deal, draws = next_deal(match, Random(0))
    assert match.seating == (CAT, ANN, DEE, BEN)
    assert (deal.previous, deal.dealer, draws) == ((0, 1, 2, 3), 3, ())


def test_without_reseating_the_last_player_deals_from_their_seat():
    match = seat_players(played([CAT, ANN, DEE, BEN], reseat=False), FOUR)
    deal, _ = next_deal(match, Random(0))
    assert match.seating == tuple(FOUR)
    assert (deal.previous, deal.dealer) == ((2, 0, 3, 1), 1)


@pytest.mark.parametrize(("reseat", "seating"), [(True, (ANN, DEE, BEN)), (False, (ANN, BEN, DEE))])
def test_order_closes_up_when_a_player_leaves(reseat, seating):
    match = seat_players(played([CAT, ANN, DEE, BEN], reseat=reseat), [ANN, BEN, DEE])
    assert (match.order, match.seating) == ((ANN, DEE, BEN), seating)
    assert match.totals == {ANN: 1, BEN: 0, DEE: 0}


def test_newcomers_enter_mid_order_on_the_lowest_total():
    match = seat_players(played([CAT, ANN, DEE, BEN], points="daifugo"), [*FOUR, EVE, FAY])
    assert match.order == match.seating == (CAT, ANN, EVE, FAY, DEE, BEN)
    assert match.totals[EVE] == match.totals[FAY] == -2


def test_leavers_total_is_not_the_lowest():
    match = seat_players(played(FOUR, points="daifugo"), [ANN, BEN, CAT, EVE])
    assert match.totals[EVE] == -1


def test_player_who_comes_back_is_a_newcomer():
    match = played(FOUR, [BEN, CAT, DEE], points="places", target_points=0)
    assert seat_players(match, FOUR).totals[ANN] == 2


def test_table_of_newcomers_draws_for_dealer():
    deal, draws = next_deal(seat_players(played([ANN, BEN, CAT]), [DEE, EVE, FAY]), Random(0))
    assert draws
    assert deal.previous == ()


def test_totals_follow_players_from_seat_to_seat():
    match = played([CAT, ANN, BEN], [BEN, CAT, ANN])
    assert match.totals == {ANN: 1, BEN: 2, CAT: 3}
    assert match.standings() == [CAT, BEN, ANN]


def test_equal_totals_go_to_the_better_place_in_the_last_round():
    assert played([ANN, BEN, CAT], [BEN, ANN, CAT]).standings() == [BEN, ANN, CAT]
    assert played([BEN, ANN, CAT], [ANN, BEN, CAT]).standings() == [ANN, BEN, CAT]


@pytest.mark.parametrize(("target", "over"), [(3, True), (4, True), (5, False)])
def test_match_ends_at_target_points(target, over):
    assert played(FOUR, FOUR, target_points=target).over is over


@pytest.mark.parametrize(("rounds", "over"), [(2, True), (3, False)])
def test_match_ends_after_its_rounds(rounds, over):
    assert played(FOUR, FOUR, rounds=rounds).over is over


def test_match_with_neither_limit_goes_on():
    assert not played(*[FOUR] * 60, target_points=0).over


def test_decree_changes_one_deal_and_not_the_match():
    match = seat_players(played(FOUR), FOUR)
    decreed, _ = next_deal(match, Random(0), match.options.changed({"jokers": 2}))
    plain, _ = next_deal(match, Random(0))
    assert [sum(map(size, deal.hands)) for deal in (decreed, plain)] == [54, 52]


@pytest.mark.parametrize("preset", ["president", "daifugo", "tycoon", "uecda"])
def test_whole_match_reaches_its_limit(preset):
    rng, match = Random(preset), Match(PRESETS[preset])
    while not match.over:
        match = seat_players(match, FOUR)
        rounds = play_out(rng, next_deal(match, rng)[0], lambda _, view: easy.choose(view))
        match = score_round(match, rounds[-1].position.out)
    best = match.totals[match.standings()[0]]
    assert best == max(match.totals.values())
    assert best in (11, 12) if preset == "president" else match.rounds_played == match.options.rounds
