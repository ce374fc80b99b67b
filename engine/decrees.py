"""What a new President may change for one round."""

from collections.abc import Collection, Mapping

from engine.options import Options, Value
from engine.rules import CATALOGUE

DECREEABLE = tuple(key for key, rule in CATALOGUE.items() if rule.decreeable)

READY_DECREES: Mapping[str, Mapping[str, Value]] = {
    "one_eyed_jacks": {"trumps": ("JS", "JH")},
    "jacks_high": {"jokers": 2, "rank_order": "jacks_high"},
    "deuces_wild": {"jokers": 2, "jokers_wild": True, "wild_cards": ("2",)},
    "matching": {"matching": "match"},
    "match_skips": {"matching": "match_skips"},
    "suicide_king": {"trumps": ("KH",)},
    "black_threes": {"trumps": ("3S", "3C")},
    "red_threes": {"trumps": ("3H", "3D")},
    "aces_high": {"rank_order": "ace_high"},
    "upside_down": {"rank_order": ("2", "A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3")},
    "suit_order": {"suit_order": True},
    "revolution": {"revolution": "ranks"},
    "runs": {"runs": True},
    "eight_kill": {"eight_kill": True},
    "seven_pass": {"seven_pass": True},
    "tribute": {"exchange": "choose"},
    "pass_forfeit": {"pass_forfeit": True},
    "social": {"social": "playable"},
}


def ready_decrees(options: Options, forbidden: Collection[str]) -> dict[str, dict[str, Value]]:
    """The ready decrees that would change something here and are allowed to, each with what it changes."""
    changes = {
        name: {key: value for key, value in decree.items() if options[key] != value}
        for name, decree in READY_DECREES.items()
    }
    return {
        name: changed
        for name, changed in changes.items()
        if 0 < len(changed) <= options.decree_limit and not any(key in forbidden for key in changed)
    }
