"""This module reads stored settings that may be damaged. It keeps what it can read, and lists the rest."""

from contextlib import suppress
from typing import Any

from pydantic_core import from_json, to_json

from bot.servers.settings import HOUSE_RULES, LONGEST_NAME, MOST_RULE_SETS, SETTINGS, RuleSet, ServerSettings
from engine.options import PRESETS, BadOption


def read_stored(stored: bytes, spare: ServerSettings | None = None) -> ServerSettings:
    """Read a server's stored settings, without ever raising.

    A field that cannot be read is taken from `spare`, or else has its default.
    """
    spare = spare or ServerSettings()
    given, whole = _fields(stored)
    values: dict[str, Any] = {}
    damaged = [] if whole else [name for name in SETTINGS if name not in given]
    for name in SETTINGS:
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
    return settings.but(next_id=next_id, damaged=tuple(name for name in SETTINGS if name in damaged))


def _fields(stored: bytes) -> tuple[dict[str, Any], bool]:
    """Return the readable fields of a JSON document, and whether the whole document was readable."""
    with suppress(ValueError):
        given = from_json(stored)
        return (given, True) if isinstance(given, dict) else ({}, False)
    with suppress(ValueError):
        if isinstance(given := from_json(stored, allow_partial=True), dict):
            # The last field may have been cut short, and a shorter number or list would still read.
            return dict(list(given.items())[:-1]), False
    return {}, False


def _value(name: str, given: object) -> object:
    return getattr(ServerSettings.model_validate_json(to_json({name: given})), name)


def _rule_sets(given: object, spare: ServerSettings) -> tuple[tuple[RuleSet, ...], bool]:
    """Return the readable rule sets, with the house rules first, and whether all of them were intact."""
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
    # The spare copy has no house rules to restore, so whatever can be read of them is kept.
    if not is_whole and spare.rule_sets[0] == RuleSet():
        found[HOUSE_RULES] = (partial | intact).get(HOUSE_RULES, RuleSet())
    house = found.pop(HOUSE_RULES)
    return (house, *(found[key] for key in sorted(found)))[: MOST_RULE_SETS + 1], is_whole


def _playable(stored: RuleSet) -> RuleSet:
    """Return a rule set with any invalid preset, option or name replaced or dropped."""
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
