"""The rule sets that the seeded tests play under: each preset, each option alone, and random mixes."""

from itertools import cycle, product
from random import Random
from typing import Any

from engine.cards import TWO_DECKS_FROM
from engine.options import EFFECTS, FEWEST_SEATS, MOST_SEATS, PRESETS, Options, choices
from tests.engine.referee_options import RANKS

# These shape the match or its wording, and never a round's moves.
MATCH_OPTIONS = ("max_players", "target_points", "rounds", "titles", "reseat", "decree_limit")
LISTS = {
    "wild_cards": [["2"], ["JS", "3S", "8H"], ["2", "7"]],
    "trumps": [["JS", "JH"], ["3S", "3C"], ["KH"], ["JK", "8S", "7H", "2C", "4D"]],
    "rank_order": [Random(0).sample(RANKS, len(RANKS))],
    "points": [[5, 3, -1, 2]],
    "first_lead": ["3C", "QH"],
    "later_lead": ["7D"],
    "removed_ranks": [["2", "3", "4", "5", "6"], ["8", "J"]],
    "exchange_sizes": [[3, 2, 1], [1]],
    "powers": [
        [{"rank": "9", "effect": effect}, {"rank": "any", "count": 2, "effect": effect}] for effect in EFFECTS
    ],
}
VALUES = {
    key: [*choices(key), *LISTS.get(key, [])] for key in Options.model_fields if key not in MATCH_OPTIONS
}


# Alone, these could not act.
NEEDS = {
    "open_with_card": {"first_lead": "3C", "later_lead": "diamond_three"},
    "run_effects": {"runs": True, "eight_kill": True, "seven_pass": True, "forbidden_finish": True},
    "exchange_sizes": {"exchange": "choose"},
}


def _powers(rng):
    """Some powers, often several on one rank."""
    ranks = [*rng.sample(RANKS, rng.choice([2, 5, 13])), "any"]
    return [
        {
            "rank": rank,
            "count": rng.choice([2, 3, 4] if rank == "any" else [0, 0, 0, 0, 1, 2, 2, 3, 4]),
            "effect": effect,
        }
        for rank, effect in zip(
            rng.choices(ranks, k=8), rng.choices(EFFECTS, k=rng.randint(1, 8)), strict=False
        )
    ]


def mix(seed):
    rng = Random(seed)
    share = rng.choice([0.2, 0.5, 0.9])
    options = {key: rng.choice(values) for key, values in VALUES.items() if rng.random() < share}
    if rng.random() < 0.7:
        options["powers"] = _powers(rng)
    return {"preset": rng.choice(list(PRESETS)), "options": options}


def variants(mixes: int) -> dict[str, dict[str, Any]]:
    """The `preset` and `options` of a record, by name."""
    named = {preset: {"preset": preset, "options": {}} for preset in PRESETS}
    for key, values in VALUES.items():
        for index, value in enumerate(values):
            if value != Options()[key]:
                named[f"{key}-{index}"] = {
                    "preset": "president",
                    "options": NEEDS.get(key, {}) | {key: value},
                }
    return named | {f"mix-{seed}": mix(seed) for seed in range(mixes)}


def options_of(variant: dict[str, Any]) -> Options:
    return PRESETS[variant["preset"]].changed(variant["options"])


def tables(named):
    """Pair names with table sizes: several for the two main presets, and each size in turn for the rest."""
    main = ("president", "daifugo")
    sizes = range(FEWEST_SEATS, MOST_SEATS + 1)
    edges = (FEWEST_SEATS, 4, 5, TWO_DECKS_FROM - 1, TWO_DECKS_FROM, MOST_SEATS)
    return [*product(main, edges), *zip((name for name in named if name not in main), cycle(sizes))]
