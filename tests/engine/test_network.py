"""The network: what it is told, and what it answers."""

from importlib.resources import files
from random import Random

import numpy as np
import pytest

from engine.cards import NINE, TWO
from engine.options import PRESETS
from engine.players import policy
from engine.players.decisions import choices_of, decision
from engine.players.network.inputs import Inputs
from engine.players.network.layers import WEIGHTS_FILE, floats, places_after, shipped_weights, trunk_of
from engine.players.network.rule_effects import CLEARER, FOULS, SINGLE, SWEEPER, effects_of
from engine.rulebook import rulebook
from engine.views import seat_view
from tests.engine.rounds import full_deal, play_out, redealt, round_of
from tests.engine.variants import options_of, variants

MIXES = {name: variant for name, variant in variants(12).items() if name.startswith("mix") or name in PRESETS}


def decision_in(round_):
    position = round_.position
    return decision(position, position.turn, choices_of(position, position.turn))


def test_the_weights_are_small():
    assert len((files("engine.players.network") / WEIGHTS_FILE).read_bytes()) < 2_000_000


@pytest.mark.parametrize("name", MIXES)
def test_the_policy_is_told_nothing_of_hidden_cards(name):
    """Self-play shows it true deals, so a leak here would teach it to cheat."""
    rng = Random(name)
    rounds = play_out(rng, full_deal(rng, options_of(MIXES[name]), rng.choice([3, 4, 6, 9])))
    rounds = [round_ for round_ in rounds[:-1] if len(decision_in(round_).choices) > 1][:40]
    others = [redealt(rng, round_, round_.position.turn) for round_ in rounds]
    true, guessed = (Inputs([*map(decision_in, some)]) for some in (rounds, others))
    assert np.array_equal(true.known(), guessed.known())
    assert not np.array_equal(true.hidden()[0], guessed.hidden()[0])

    weights, alone = shipped_weights(), Inputs([decision_in(rounds[-1])])
    assert np.array_equal(true.known()[:, true.firsts[-1] :], alone.known())
    places = places_after(weights, true, trunk_of(weights, floats(true.known().T)), *true.hidden())
    assert places.sum(1) == pytest.approx(1)
    for chances, owner in zip(places, true.owners, strict=True):
        assert not chances[: len(rounds[owner].position.out)].any()


def test_a_power_and_the_named_rule_that_does_the_same_look_alike():
    hands = ["4C 8H 8S KD", "5C 9D", "6C 7D"]
    named, invented, plain = (
        Inputs([decision_in(round_of(hands, **options))]).known()
        for options in ({"eight_kill": True}, {"powers": [{"rank": "8", "effect": "clear"}]}, {})
    )
    assert np.array_equal(named, invented)
    assert not np.array_equal(named, plain)


def test_what_a_rank_does_is_found_in_either_order():
    powers = [{"rank": "9", "count": 1, "effect": "sweep"}]
    options = PRESETS["president"].changed({"twos_clear": True, "forbidden_finish": True, "powers": powers})
    effects = effects_of(rulebook(options, 4))
    for order, steps in enumerate(effects.steps):
        assert [effects.kinds[order, steps[rank], 1] for rank in (NINE - 1, NINE, TWO)] == [
            SINGLE,
            SWEEPER,
            CLEARER,
        ]
        assert np.flatnonzero(effects.powers[order, :, 1] >> 8 * FOULS & 1).tolist() == [12]


@pytest.mark.parametrize(
    ("hands", "options", "expected"),
    [
        (["4C 8H", "5C 6D", "6C 7D"], {"eight_kill": True}, "8H"),
        (["4C 6H", "5C 9D", "9C 7D"], {"powers": [{"rank": "6", "effect": "clear"}]}, "6H"),
        (["3C 3S 2H", "5C 6D 9S", "6C 7D KS"], {"forbidden_finish": True}, "2H"),
    ],
)
def test_the_network_alone_sees_a_plain_way_out(hands, options, expected):
    assert str(policy.choose(seat_view(round_of(hands, **options), 0))) == expected
