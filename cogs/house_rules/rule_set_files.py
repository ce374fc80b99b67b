"""This module exports a rule set as a small JSON file, and checks and imports such a file."""

import json
import math
import re
from typing import Any

from pydantic import ValidationError

from bot.servers.settings import LONGEST_NAME, RuleSet
from bot.text.escaping import escaped, one_line
from bot.text.locales import _
from bot.text.phrases import listed, sentences
from bot.text.refusals import UserError, explain_option
from bot.text_files import decoded
from engine.options import PRESETS, BadOption, Power, preset_key
from engine.rules.powers import POWERS

FORMAT = 1
LARGEST_FILE = 64 * 1024
_MOST_BRACKETS = 200
"""A file with more brackets is refused unparsed, as it could nest too deeply. A rule set has two dozen."""
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"?', re.DOTALL)
_MOST_DIGITS = 20
_KEYS = ("format", "name", "preset", "options")


def export_rule_set(rule_set: RuleSet) -> bytes:
    content = {
        "format": FORMAT,
        "name": rule_set.name,
        "preset": rule_set.preset,
        "options": rule_set.changes,
    }
    return (json.dumps(content, indent=2) + "\n").encode()


def require_small(size: int) -> None:
    if size > LARGEST_FILE:
        raise UserError(_("That file is over 64 KB, so it is not a rule set."))


def import_rule_set(content: bytes) -> RuleSet:
    """Return the rule set in a file, or raise a `UserError` that says what is wrong with it."""
    fields = _parse(content)
    if not isinstance(fields, dict) or not fields.keys() & {"preset", "options"}:
        raise UserError(_("That file is not a rule set: it has no `preset` and no `options`."))
    if unknown := [key for key in fields if key not in _KEYS]:
        wording = _("A rule set has no “{key}”. Its keys are: {keys}.")
        raise UserError(wording.format(key=escaped(unknown[0], 40), keys=listed(_KEYS)))
    if fields.get("format", FORMAT) != FORMAT:
        raise UserError(
            _("That file's `format` is not {format}, the one that I can read.").format(format=FORMAT)
        )
    name, preset, changes = (
        fields.get("name", ""),
        fields.get("preset", "president"),
        fields.get("options", {}),
    )
    if not isinstance(preset, str) or (preset := preset_key(preset)) not in PRESETS:
        raise UserError(_("`preset` must be one of: {names}.").format(names=listed(PRESETS)))
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        raise UserError(_("`name` must be text of at most {count} characters.").format(count=LONGEST_NAME))
    if not isinstance(changes, dict):
        raise UserError(_("`options` must hold each option's name and its value."))
    try:
        return RuleSet(name=one_line(name)).playing(preset, PRESETS[preset].changed(changes))
    except BadOption as error:
        at_fault = _power_at_fault(changes[error.key]) if error.key == POWERS.key else ""
        raise UserError(sentences(*filter(None, [at_fault, explain_option(error)]))) from None


def _power_at_fault(given: object) -> str:
    for number, item in enumerate(given if isinstance(given, list) else (), 1):
        try:
            Power.model_validate(item)
        except ValidationError as error:
            field = "".join(map(str, error.errors()[0]["loc"]))
            wording = _("See “{field}” in power {number}.") if field else _("See power {number}.")
            return wording.format(field=escaped(field, 40), number=number)
    return ""


def _parse(content: bytes) -> Any:
    require_small(len(content))
    try:
        text = decoded(content)
    except UnicodeError:
        raise UserError(
            _("That file is not UTF-8 or UTF-16 text. Save it as UTF-8, and try again.")
        ) from None
    structure = _STRING.sub("", text)
    if structure.count("[") + structure.count("{") > _MOST_BRACKETS:
        wording = _("That file is nested too deeply to be a rule set: it has over {count} brackets.")
        raise UserError(wording.format(count=_MOST_BRACKETS))
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_int=_number)
    except json.JSONDecodeError as error:
        wording = _("That file is not valid JSON: see line {line}, column {column}.")
        raise UserError(wording.format(line=error.lineno, column=error.colno)) from None


def _number(digits: str) -> float:
    """Parse a JSON integer. A very long one becomes infinity, which its option refuses as out of range."""
    return int(digits) if len(digits) <= _MOST_DIGITS else math.inf


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise UserError(_("That file gives “{key}” twice.").format(key=escaped(key, 40)))
        fields[key] = value
    return fields
