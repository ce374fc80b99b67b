"""`normal` makes no move that looks foolish. The rivals hold the rest of the deck, unless a case says."""

from random import Random

import pytest

from benchmarks.blunders import blunders_in_round, rule_sets
from engine.cards import cards_in, hand_of, parse_cards
from engine.dealing import Deal
from engine.moves import move_of, parse_move
from engine.options import PRESETS
from engine.players import normal, policy
from engine.players.blunders import least_foolish
from engine.players.situation import Situation
from engine.round import apply, start
from engine.views import seat_view

FORBIDDEN = {"forbidden_finish": True}
PURGE = {"powers": [{"rank": "Q", "effect": "purge"}]}


def view_with(hand, *, on="", then=(), preset="president", rivals=(9, 9, 9), unseen=None, **options):
    """Seat 0's view, after the last seat has led `on` and seat 0 has made the moves `then`."""
    options = PRESETS[preset].changed(options)
    own, led = hand_of(parse_cards(hand)), hand_of(parse_cards(on))
    rest = parse_cards(unseen) if unseen else cards_in(options.deck(len(rivals) + 1) - own - led)
    others = hand_of(rest)
    hands = [own, *(hand_of(rest.pop() for _ in range(cards)) for cards in rivals)]
    hands[-1] += led
    round_ = start(Deal(options, tuple(hands), 0, leader=len(rivals) if on else 0))
    round_.position.unseen = own + led + others
    for seat, move in [*[(len(rivals), on)] * bool(on), *((0, move) for move in then)]:
        round_, _ = apply(round_, seat, parse_move(move))
    return seat_view(round_, 0)


def situation_of(view):
    return Situation(view.public.board, view.seat, view.hand, view.rivals)


def case(name, expected, hand, **table):
    return pytest.param(expected, hand, table, id=name)


@pytest.mark.parametrize(
    ("expected", "hand", "table"),
    [
        case("keeps no lone two", {"2H"}, "3C 3S 2H", preset="daifugo", rivals=[1, 5, 5], **FORBIDDEN),
        case("answers into no foul", {"pass"}, "9C 9S 2H", on="4C 4D", **FORBIDDEN),
        case("keeps no lone joker", {"JK", "5C JK=5"}, "5C JK", preset="daifugo", **FORBIDDEN),
        case(
            "discards no fair finish",
            {"discard 2H"},
            "10C 4S 2H",
            then=["10C"],
            ten_discard=True,
            **FORBIDDEN,
        ),
        case("goes out by a gift", {"7C 7D"}, "7C 7D 2S 2H", seven_pass=True, **FORBIDDEN),
        case("goes out by a discard", {"10C"}, "10C 3S", on="9D", ten_discard=True),
        case("goes out by a purge", {"QC"}, "QC 2S 2H 2D", **PURGE, **FORBIDDEN),
        case("goes out in one play", {"7C 7D"}, "7C 7D", seven_pass=True),
        case("wins the lead to discard", {"8C"}, "8C 10D 3S", on="5D", eight_kill=True, ten_discard=True),
        case("splits a pair to go out", {"2C", "2D"}, "2C 2D 3S 3H", on="KD", **FORBIDDEN),
        case(
            "wins the lead for a run",
            {"8H"},
            "7H 8H 10H JH JK",
            on="5S",
            preset="daifugo",
            rivals=[2, 2],
            **FORBIDDEN,
        ),
        case("takes the shortest way", {"2C 2D 2H"}, "2C 2D 2H 9C 9D"),
        case("skips the last rival to go out", {"5C"}, "5C 9D", on="4D", five_skip=True, rivals=[3]),
        case("leads a pair to a last card", {"9C 9D"}, "4C 5D 9C 9D", rivals=[1], unseen="10H"),
        case("leads high to a last card", {"KS"}, "3C 4D KS", rivals=[1, 9, 9]),
        case(
            "skips to no last card", {"2S", "QS"}, "5C QS 2S 3D 3H", on="4D", five_skip=True, rivals=[9, 1, 9]
        ),
        case("stops a last card", {"2S"}, "4D 4S 5C 5D 9D 9H 10C 10H 2S", on="9S", rivals=[9, 8, 1]),
        case("sheds a weak pair", {"9C 9S"}, "3H 5H 6D 9C 9S 10H JS QC KD KS AH AS 2C", on="7C 7D"),
        case("completes on its turn", {"4C 4H 4S"}, "4C 4H 4S 5C 7C 9C JC KS 2C", on="4D", preset="american"),
        case("matches", {"JC", "JS"}, "3C 4D 6H 8S 10C 10D JC JS QC QD KC KD AC", on="JD", preset="american"),
        case(
            "discards by the lasting order",
            {"discard 3D", "discard 6H"},
            "10C JC QC 3D 6H AS 2H",
            then=["10C JC QC"],
            runs=True,
            jack_back=True,
            ten_discard=True,
        ),
        case("gives its weakest", {"give 3D"}, "7H 3D 4S 6C 9D 9H QS AC", then=["7H"], seven_pass=True),
        case("gives a pair whole", {"give 9C 9H"}, "7H 7S 9C 9H KC AD AH", then=["7H 7S"], seven_pass=True),
        case(
            "gives no part of a run",
            {"give 9H", "give 9S"},
            "3C 4C 5C 7H 9H 9S",
            then=["7H"],
            preset="daifugo",
            seven_pass=True,
        ),
    ],
)
def test_the_sound_move_is_made(expected, hand, table):
    view = view_with(hand, **table)
    assert str(normal.choose(view)) in expected
    assert normal.analyse(view)[0].move == normal.choose(view)


@pytest.mark.parametrize(
    ("foolish", "hand", "table"),
    [
        case("a revolution against itself", "4C 4D 4H 4S", "4C 4D 4H 4S QH KS", revolution="ranks"),
        case("a winner for nothing", "8S", "3D 4S 5H 6C 8S", preset="tycoon"),
        case("a wild for a card in hand", "AC JK=A", "7H 9C AC AD AH JK", on="KH KS", preset="tycoon"),
        case("a joker where a two wins", "JK", "3C 4D 6H 9S 2S JK", on="AD", jokers=1),
        case("a pass to the last rival", "pass", "3C 4D JC JD", on="9S", rivals=[2], unseen="QS 5H"),
    ],
)
def test_a_blunder_is_not_made_however_well_it_scores(foolish, hand, table):
    view = view_with(hand, **table)
    moves = list(policy.logits(view))
    moves.sort(key=lambda move: str(move_of(move)) != foolish)
    assert str(move_of(moves[0])) == foolish
    assert least_foolish(situation_of(view), moves) != moves[0]


def test_a_top_card_that_can_be_matched_is_no_sure_way_out():
    def way_out(**options):
        view = view_with("2C 4D", **options)
        return situation_of(view).way_out(list(view.plays()))

    assert way_out().text == "2C"
    assert way_out(matching="match") is None


@pytest.mark.parametrize("name", ["french", "federation", "daifugo-local", "uecda-forbidden"])
def test_whole_rounds_have_no_avoidable_foul_and_no_missed_finish(name):
    rng, options = Random(name), rule_sets()[name]
    found = {kind for seats in (3, 5) for kind, _ in blunders_in_round(options, seats, rng)}
    assert not found & {
        "fouls, or leaves only a foul",
        "does not go out when it could",
        "misses a sure way out",
    }
