"""Compare opens at the first move that differs, and steps through the other player's round."""

import pytest

from bot.daily.views import PAR, Comparison, Rival
from bot.text.render_options import RenderOptions
from cogs.daily.comparison_screen import Choice, choices, comparison_screen
from engine.records import Record

HANDS = ["3C 5C 9C AC", "4S 6S KS", "4D 7D QD"]
PARS = ["0 3C", "1 6S", "2 7D", "0 AC", "1 pass", "2 pass", "0 5C", "1 KS", "2 pass", "0 pass"]
PARS += ["1 4S"]


def compared(own_moves):
    steps = list(Record(hands=HANDS, moves=PARS, leader=0, options={"clear_after": 0}).rounds())
    rivals = [Rival(PAR, "", 5), Rival(1, "Ann", 3)]
    return Comparison(1, 1, 1, 2, rivals, rivals[0], 0, steps, own_moves)


def test_a_forced_pass_is_no_choice_and_own_moves_stop_at_the_first_difference():
    made = choices(compared([*PARS[:3], "0 9C", "1 KS", "2 pass", "0 AC"]))
    assert made == [Choice(0, "3C", "3C"), Choice(3, "AC", "9C"), Choice(6, "5C", "")]


@pytest.mark.parametrize(("own", "page"), [([*PARS[:3], "0 9C"], 2), (PARS, 1)])
def test_it_opens_at_the_first_difference_or_else_the_first_move(own, page):
    pages = [comparison_screen(compared(own), n, RenderOptions()) for n in (None, 1, 2, 3, 99)]
    assert [n for n in (1, 2, 3) if pages[n] == pages[0]] == [page]
    assert pages[4] == pages[3]
