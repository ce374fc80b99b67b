"""No computer above `easy`, and no hint, chooses a forbidden finish or a move that leaves only one.

The moves are judged by making them in the engine, and not by the functions that the players use.
"""

from itertools import combinations
from random import Random

import pytest

from engine.cards import ONE, cards_in, hand_of, hand_text, parse_cards
from engine.coach.advice import advise
from engine.dealing import Deal
from engine.events import Kind
from engine.moves import PASS, move_of, parse_move
from engine.options import PRESETS
from engine.players import Level
from engine.players.levels import choose
from engine.round import apply, start
from engine.views import seat_view

CHOOSERS = {
    "normal": lambda view: choose(Level.NORMAL, view, Random(1)),
    "expert": lambda view: choose(Level.EXPERT, view, Random(1)),
    "hint": lambda view: advise(view).move,
}
RULES = {
    "federation": PRESETS["federation"],
    "daifugo": PRESETS["daifugo"].changed({"forbidden_finish": True}),
    "power": PRESETS["daifugo"].changed({"powers": [{"rank": "6", "count": 2, "effect": "foul"}]}),
}
CARDS = "6H 6S 8C 2D 2H JK"

pytestmark = pytest.mark.usefixtures("short_search")


def position(options, hand, rivals, pile):
    """Seat 0 is to act with so many rivals left, after the last seat has gone out on `pile` or on a 3."""
    others = [hand_of(parse_cards(cards)) for cards in ("5C 9D", "5D 9C" if rivals > 1 else "")]
    hands = (hand, *filter(None, others), hand_of(parse_cards(pile or "3D")))
    round_ = start(Deal(options, hands, 0, leader=len(hands) - 1))
    round_, _ = apply(round_, len(hands) - 1, parse_move(pile or "3D"))
    while not pile and round_.position.pile:
        round_, _ = apply(round_, round_.position.turn, PASS)
    assert round_.position.turn == 0
    return round_


def fouled(events):
    return any(event.kind is Kind.DEMOTED and event.seat == 0 for event in events)


def can_finish_fairly(round_, move):
    """Whether some order of plays that starts with `move` goes out fairly, if the rivals let it."""
    round_, events = apply(round_, 0, move)
    if fouled(events) or not round_.position.hands[0]:
        return not fouled(events)
    while round_.position.pile and not round_.over:
        round_, _ = apply(round_, round_.position.turn, PASS)
    return any(can_finish_fairly(round_, move_of(play)) for play in seat_view(round_, 0).plays())


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("chooser", CHOOSERS)
def test_a_fair_finish_is_kept_open_from_every_small_hand(chooser, rules):
    cards, choices = cards_in(hand_of(parse_cards(CARDS))), 0
    sizes = (1, 2) if chooser == "expert" else (1, 2, 3)
    for hand in (sum(ONE[card] for card in some) for size in sizes for some in combinations(cards, size)):
        for rivals, pile in ((1, ""), (2, ""), (1, "4C"), (1, "4C 4D")):
            round_ = position(RULES[rules], hand, rivals, pile)
            view = seat_view(round_, 0)
            plays = [move_of(play) for play in view.plays()]
            unfair = [move for move in plays if not can_finish_fairly(round_, move)]
            if unfair and (pile or len(unfair) < len(plays)):
                choices += 1
                move = CHOOSERS[chooser](view)
                assert move == PASS or can_finish_fairly(round_, move), f"{hand_text(hand)} on {pile}: {move}"
    assert choices


@pytest.mark.parametrize("chooser", CHOOSERS)
def test_the_last_fair_card_is_not_discarded(chooser):
    options = PRESETS["president"].changed({"forbidden_finish": True, "ten_discard": True})
    round_, _ = apply(position(options, hand_of(parse_cards("10C 4S 2H")), 1, ""), 0, parse_move("10C"))
    assert str(CHOOSERS[chooser](seat_view(round_, 0))) == "discard 2H"


@pytest.mark.parametrize("chooser", CHOOSERS)
def test_a_way_out_by_a_discard_is_taken(chooser):
    options = PRESETS["president"].changed({"ten_discard": True})
    round_ = position(options, hand_of(parse_cards("10C AS")), 2, "")
    assert str(CHOOSERS[chooser](seat_view(round_, 0))) == "10C"
