"""A decree is a new President's change to the rules for one round. This module lists and combines decrees."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from engine.options import Options, Power, Value
from engine.rules import CATALOGUE
from engine.rules.powers import POWERS
from engine.rules.rule import ListOf

DECREEABLE = tuple(key for key, rule in CATALOGUE.items() if rule.decreeable)
"""These are the keys of the options that a decree may change."""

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
"""These are the decrees that a President can pick from a list, each with the options that it sets."""

_CARD_LISTS = tuple(
    key for key, rule in CATALOGUE.items() if rule.list_of in (ListOf.CARDS, ListOf.RANKS_OR_CARDS)
)
"""These options hold lists of cards, so two decrees can both add to one. Any other holds one value."""


def ready_decrees(options: Options, forbidden: Collection[str]) -> dict[str, dict[str, Value]]:
    """Return the ready decrees that are allowed and would change something, each with what it changes."""
    changes = {
        name: {key: value for key, value in decree.items() if options[key] != value}
        for name, decree in READY_DECREES.items()
    }
    return {
        name: changed
        for name, changed in changes.items()
        if 0 < len(changed) <= options.decree_limit and not any(key in forbidden for key in changed)
    }


def powers_beyond(options: Options, other: Options) -> list[Power]:
    """List the powers that `options` has and `other` lacks."""
    return list((Counter(options.powers) - Counter(other.powers)).elements())


def changes_made(usual: Options, decreed: Options) -> int:
    """Count the changes in a decree. Each option is one, and so is each power that is added or removed."""
    others = decreed.differences(usual).keys() - {POWERS.key}
    return len(others) + len(powers_beyond(decreed, usual)) + len(powers_beyond(usual, decreed))


def evades(power: Power, forbidden: Collection[str]) -> bool:
    """Say whether a power does the same as a forbidden rule, and so would bring it in under another name."""
    return any(
        (rule.power is not None and rule.power.key == power.key)
        or (power.effect == "forfeit" and rule.forfeits)
        for key, rule in CATALOGUE.items()
        if key in forbidden
    )


def without_new_names(decreed: Options, usual: Options) -> Options:
    """Return the decreed rules with the names taken off any powers that the usual rules lack."""
    powers = tuple(power if power in usual.powers else power.named("") for power in decreed.powers)
    return decreed if powers == decreed.powers else decreed.changed({POWERS.key: powers})


def carries_out(options: Options, name: str) -> bool:
    """Say whether these options include everything that the ready decree called `name` asks for."""
    return all(
        set(_cards(value)) <= set(_cards(options[key])) if key in _CARD_LISTS else options[key] == value
        for key, value in READY_DECREES[name].items()
    )


def overruled(names: Sequence[str]) -> dict[str, str]:
    """Map each of the named ready decrees that conflicts with a later one to that later one, which wins."""
    standing: list[str] = []
    lost = {}
    for name in reversed(names):
        if rival := next((other for other in standing if _clash(name, other)), None):
            lost[name] = rival
        else:
            standing.append(name)
    return lost


def combined(usual: Options, draft: Options, made: Sequence[str], dropped: Sequence[str]) -> dict[str, Value]:
    """Return the changes to a draft that take back the ready decrees `dropped` and add those in `made`.

    The decrees in `made` must not conflict with each other.
    """
    values = draft.differences(usual)
    for name in dropped:
        for key, value in READY_DECREES[name].items():
            left = tuple(card for card in _cards(values.pop(key, ())) if card not in _cards(value))
            if key in _CARD_LISTS and left:
                values[key] = left
    for name in made:
        for key, value in READY_DECREES[name].items():
            cards = tuple(dict.fromkeys(_cards(values.get(key, ())) + _cards(value)))
            values[key] = cards if key in _CARD_LISTS else value
    return usual.differences(draft) | values


def _clash(name: str, other: str) -> bool:
    """Say whether two ready decrees set one option to different values."""
    theirs = READY_DECREES[other]
    return any(
        key not in _CARD_LISTS and theirs.get(key, value) != value
        for key, value in READY_DECREES[name].items()
    )


def _cards(value: Value) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, tuple) else ()
