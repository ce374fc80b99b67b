"""The rule sets that the seeded tests play under: each preset, each option alone, and random mixes."""

from itertools import cycle, product
from random import Random

from engine.options import FEWEST_SEATS, MOST_SEATS, PRESETS, Options, choices
from tests.engine.referee import RANKS

# These shape the match or its wording, and never a round's moves.
MATCH_OPTIONS = ("max_players", "target_points", "rounds", "titles", "reseat", "decree_limit")
LISTS = {
    "wild_cards": [["2"], ["JS", "3S", "8H"], ["2", "7"]],
    "trumps": [["JS", "JH"], ["3S", "3C"], ["KH"], ["JK", "8S", "7H", "2C", "4D"]],
    "rank_order": [Random(0).sample(RANKS, len(RANKS))],
    "points": [[5, 3, -1, 2]],
}
VALUES = {
    key: [*choices(key), *LISTS.get(key, [])] for key in Options.model_fields if key not in MATCH_OPTIONS
}


def _mix(seed):
    rng = Random(seed)
    share = rng.choice([0.2, 0.5, 0.9])
    options = {key: rng.choice(values) for key, values in VALUES.items() if rng.random() < share}
    return {"preset": rng.choice(list(PRESETS)), "options": options}


def variants(mixes):
    """The `preset` and `options` of a record, by name."""
    named = {preset: {"preset": preset, "options": {}} for preset in PRESETS}
    for key, values in VALUES.items():
        for index, value in enumerate(values):
            if value != Options()[key]:
                named[f"{key}-{index}"] = {"preset": "president", "options": {key: value}}
    return named | {f"mix-{seed}": _mix(seed) for seed in range(mixes)}


def options_of(variant):
    return PRESETS[variant["preset"]].changed(variant["options"])


def tables(named):
    """Names with table sizes: every size for the two main presets, and one each for the rest."""
    main = ("president", "daifugo")
    sizes = range(FEWEST_SEATS, MOST_SEATS + 1)
    return [*product(main, sizes), *zip((name for name in named if name not in main), cycle(sizes))]
