"""Reading stored settings that may be damaged. What is readable is kept, and the rest is named."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from pydantic_core import from_json, to_json

from bot.servers.settings import HOUSE_RULES, LONGEST_NAME, MOST_RULE_SETS, ROLES, RuleSet, ServerSettings
from engine.options import PRESETS, BadOption
from engine.rules import CATALOGUE

FIELDS = tuple(name for name, field in ServerSettings.model_fields.items() if not field.exclude)

_MOST_CHANNELS = 25
_LONGEST_TURN = 7 * 24 * 60 * 60
_SENSIBLE: Mapping[str, Callable[[Any], object]] = {
    "rights": lambda rights: set(rights.forbidden) <= CATALOGUE.keys(),
    "channels": lambda ids: len(ids) <= _MOST_CHANNELS and all(0 < each < 1 << 63 for each in ids),
    "turn_seconds": lambda seconds: 0 < seconds <= _LONGEST_TURN,
    "language": lambda code: re.fullmatch(r"([a-z]{2,3}(_\w{2,8})*)?", code),
    "daily_hour": lambda hour: 0 <= hour < 24,
    "time_zone": lambda name: re.fullmatch(r"([A-Za-z][A-Za-z0-9/_+-]{1,63})?", name),
    **dict.fromkeys(
        (*ROLES, "season_channel", "daily_channel"), lambda discord_id: 0 <= discord_id < 1 << 63
    ),
}


def read_settings(stored: bytes, spare: ServerSettings | None = None) -> ServerSettings:
    """Never fails. A field that cannot be read is taken from `spare`, or else is a new server's."""
    spare = spare or ServerSettings()
    given, whole = _fields(stored)
    values: dict[str, Any] = {}
    damaged = [] if whole else [name for name in FIELDS if name not in given]
    for name in FIELDS:
        if name == "rule_sets" and name in given:
            values[name], intact = _rule_sets(given[name], spare)
            damaged += [] if intact else [name]
        elif name in given:
            try:
                values[name] = _value(name, given[name])
            except ValueError:
                damaged.append(name)
    settings = ServerSettings().but(**{name: getattr(spare, name) for name in damaged} | values)
    # An id that was given out twice would overwrite a saved set.
    next_id = max(settings.next_id, *(rule_set.id + 1 for rule_set in settings.rule_sets))
    return settings.but(next_id=next_id, damaged=tuple(name for name in FIELDS if name in damaged))


def _fields(stored: bytes) -> tuple[dict[str, Any], bool]:
    """The document's fields, and whether it was whole."""
    with suppress(ValueError):
        given = from_json(stored)
        return (given, True) if isinstance(given, dict) else ({}, False)
    with suppress(ValueError):
        if isinstance(given := from_json(stored, allow_partial=True), dict):
            # The last field may have been cut short, and a shorter number or list would still read.
            return dict(list(given.items())[:-1]), False
    return {}, False


def _value(name: str, given: object) -> object:
    value = getattr(ServerSettings.model_validate_json(to_json({name: given})), name)
    if name in _SENSIBLE and not _SENSIBLE[name](value):
        raise ValueError(name)
    return value


def _rule_sets(given: object, spare: ServerSettings) -> tuple[tuple[RuleSet, ...], bool]:
    """The house rules and then the named sets, and whether all were intact."""
    items = given if isinstance(given, list) else []
    intact: dict[int, RuleSet] = {}
    partial: dict[int, RuleSet] = {}
    for item in items[: MOST_RULE_SETS + 1]:
        with suppress(ValueError):
            stored = RuleSet.model_validate(item)
            playable = _playable(stored)
            (intact if playable == stored else partial).setdefault(stored.id, playable)
    is_whole = HOUSE_RULES in intact and len(intact) == len(items)
    found = intact if is_whole else partial | {each.id: each for each in spare.rule_sets} | intact
    if not is_whole and spare.rule_sets[0] == RuleSet():  # It has nothing to restore the house rules from.
        found[HOUSE_RULES] = (partial | intact).get(HOUSE_RULES, RuleSet())
    house = found.pop(HOUSE_RULES)
    return (house, *(found[key] for key in sorted(found)))[: MOST_RULE_SETS + 1], is_whole


def _playable(stored: RuleSet) -> RuleSet:
    """A rule set without whatever in it could not be shown or played."""
    preset = stored.preset if stored.preset in PRESETS else RuleSet().preset
    changes = dict(stored.changes)
    while changes:
        try:
            PRESETS[preset].changed(changes)
            break
        except BadOption as error:
            del changes[error.key]
    name = stored.name[:LONGEST_NAME] or ("" if stored.id == HOUSE_RULES else f"#{stored.id}")
    return RuleSet(id=stored.id, name=name, preset=preset, changes=changes, chosen=stored.chosen)
