from hashlib import sha256
from random import Random

import pytest

from engine.options import PRESETS
from engine.players import Level, easy
from engine.players.levels import completion
from engine.views import seat_view
from tests.engine.rounds import full_deal, play_out, round_of

WILD = {"jokers": 1, "jokers_wild": True}


@pytest.mark.parametrize(
    ("hands", "moves", "options", "expected"),
    [
        (["5S 5H 9C 9D 9H", "4C", "4D"], [], {}, "5H 5S"),
        (["5S 5H 6S 7S", "4C", "4D"], [], {"runs": True}, "5S 6S 7S"),
        (["5S JK", "4C", "4D"], [], WILD, "5S"),
        (["5S 5H 3C", "6S JK KH KS", "4D"], ["0 5S 5H"], WILD, "KH KS"),
        (["5S 5H 3C", "6S JK KH", "4D"], ["0 5S 5H"], WILD, "6S JK=6"),
        (["2S 3C", "JK 4C", "4D"], ["0 2S"], WILD, "JK"),
        (["JS 3C", "4C 10C KC", "4D"], ["0 JS"], {"jack_back": True}, "10C"),
        (["KS 3C", "4C", "4D"], ["0 KS"], {}, "pass"),
        (["7S 7H 2C 9D 5H", "4C", "4D"], ["0 7S 7H"], {"seven_pass": True}, "give 5H 9D"),
        (["10S 3S 9D", "4C", "4D"], ["0 10S"], {"ten_discard": True, "trumps": ["3S"]}, "discard 9D"),
        (
            ["10S JS QS 3C 2C", "4C", "4D"],
            ["0 10S JS QS"],
            {"ten_discard": True, "jack_back": True, "runs": True},
            "discard 2C",
        ),
    ],
)
def test_easy_chooses(hands, moves, options, expected):
    round_ = round_of(hands, moves, **options)
    assert str(easy.choose(seat_view(round_, round_.position.turn))) == expected


@pytest.mark.parametrize(
    ("preset", "options", "digest"),
    [
        ("uecda", {}, "9e0829c9ada8"),
        ("daifugo", {"forbidden_finish": True, "ten_discard": True, "jack_back": True}, "765b72c7aae6"),
        ("french", {}, "556b184ee65f"),
        ("federation", {"seven_pass": True}, "241184864ba2"),
    ],
)
def test_easy_plays_whole_rounds_as_it_always_has(preset, options, digest):
    rng, moves = Random(preset), sha256()
    for seats in (3, 4, 5) * 2:
        deal = full_deal(rng, PRESETS[preset].changed(options), seats)
        rounds = play_out(
            rng, deal, lambda _, view: easy.choose(view), lambda _, view: completion(Level.EASY, view)
        )
        moves.update(" ".join(rounds[-1].moves).encode())
    assert moves.hexdigest()[:12] == digest
