"""A match's highlights, against stories worked out by hand."""

import pytest

from bot.boards.highlights import Finish, highlights


def told(*orders):
    """Each order is a round's players, best first. A capital is absent, and a place scores those below it."""
    totals, rounds = {}, []
    for order in orders:
        for place, player in enumerate(order.lower()):
            totals[player] = totals.get(player, 0) + len(order) - 1 - place
        rounds.append([Finish(ord(each.lower()), totals[each.lower()], each.isupper()) for each in order])
    return [f"{each.story.name} {chr(each.player)} {each.figure}" for each in highlights(rounds)]


@pytest.mark.parametrize(
    ("orders", "expected"),
    [
        ("", []),
        ("abc", []),
        ("abc abc abc", ["REIGN a 3", "SLUMP c 3", "RUNNER_UP b 3"]),
        ("abc cba cab", ["COMEBACK c 2", "REIGN c 2", "RISE c 1", "FALL a 1", "RUNNER_UP b 2"]),
        ("abc abc bac bac", ["SLUMP c 4"]),  # The longest reign is shared.
        ("abc cba", ["RISE c 1", "FALL a 1", "RUNNER_UP b 2"]),  # Drawing level overtakes nobody.
        ("abc AbC abc", ["RUNNER_UP b 3"]),  # A round that a computer played ends a run.
    ],
)
def test_only_what_happened_is_told(orders, expected):
    assert told(*orders.split()) == expected


def test_a_counter_revolution_is_counted_once():
    (found,) = highlights([[Finish(0, 1), Finish(1, 0, feats="revolution counter_revolution")]])
    assert (found.story.name, found.player, found.figure) == ("REVOLUTIONS", 1, 1)
