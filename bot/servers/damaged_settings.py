"""Reading stored settings that may be damaged. What is readable is kept, and the rest is named."""

from contextlib import suppress
from typing import Any

from pydantic_core import from_json, to_json

from bot.servers.settings import HOUSE_RULES, LONGEST_NAME, MOST_RULE_SETS, SETTINGS, RuleSet, ServerSettings
from engine.options import PRESETS, BadOption


def read_settings(stored: bytes, spare: ServerSettings | None = None) -> ServerSettings:
    """Never fails. A field that cannot be read is taken from `spare`, or else is a new server's."""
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
    return getattr(ServerSettings.model_validate_json(to_json({name: given})), name)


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
