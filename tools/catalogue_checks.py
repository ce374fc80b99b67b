"""This module finds the faults in a translation that do not depend on its meaning.

A missing translation is not a fault.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from string import Formatter

from babel.messages import Catalog, Message

from bot.servers.settings import SETTINGS
from bot.text.card_translation import in_english
from bot.text.cards import lettered
from bot.text.decrees import READY_NAMES
from bot.text.locales import ENGLISH, speaking
from bot.text.refusals import UserError
from bot.text.rule_texts import GROUP_NAMES, PRESET_TEXTS, RULE_TEXTS
from bot.text.time_zones import find_zone
from bot.text.tournaments import FORMATS
from bot.text.typed_cards import Unreadable
from bot.text.typed_times import read_time
from cogs.core.components import LONGEST_LABEL, LONGEST_OPTION
from tools.catalogues import forms, sources

PLACEHOLDER, FORM, DESCRIPTION = 150, 45, 100
_ROOM: dict[str, dict[int | str, int]] = {
    "button": {0: LONGEST_LABEL},
    "link_button": {0: LONGEST_LABEL},
    "move_button": {1: LONGEST_LABEL},
    "Option": {0: LONGEST_OPTION, 2: LONGEST_OPTION},
    **{name: {1: PLACEHOLDER} for name in ("select", "menus", "group_menu", "member_select", "role_select")},
    **{name: {1: PLACEHOLDER} for name in ("channel_select", "text_channel_select")},
    "form": {1: FORM, "upload": FORM},
    "open_form": {2: FORM, "upload": FORM},
    "Field": {0: FORM, 1: DESCRIPTION},
    "slash": {1: DESCRIPTION},
}
"""For each of these functions, this gives the most characters that Discord takes in each argument."""
_BUTTONS = (
    *("Join", "Leave", "Deal", "Add computer", "Pass", "Rules", "Import", "Review", "Refresh", "Rematch"),
    *("Next round", "Begin", "Ready", "Standings", "Start time"),
)
_COMMAND = re.compile(r"`/president[^`]*`|/president(?: [a-z]+)?")
_CODE = re.compile("`([^`]+)`")
_COURT_CARD = re.compile(r"([JQK])([♣♦♥♠])|([♣♦♥♠])([JQK])")
_NEW_YEAR_2027 = 1798761600


def _a_time(typed: str) -> object:
    with suppress(UserError):
        return read_time(typed, _NEW_YEAR_2027)
    return read_time(f"{typed} 20:00", _NEW_YEAR_2027)


_READERS: tuple[Callable[[str], object], ...] = (in_english, _a_time, find_zone)


def _constants(node: ast.AST) -> Iterator[str]:
    parts = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    return (part for part in parts if isinstance(part, str))


def _labels_in(scope: ast.AST) -> Iterator[tuple[str, int]]:
    """Yield each label in some code with its limit.

    It may be written in the call, or assigned to a name first.
    """
    nodes = list(ast.walk(scope))
    named = {
        target.id: node.value
        for node in nodes
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        given: dict[int | str | None, ast.expr] = dict(enumerate(call.args))
        given |= {word.arg: word.value for word in call.keywords}
        if getattr(call.func, "attr", "") == "describe":
            yield from ((text, DESCRIPTION) for text in _constants(call))
        for key, room in _ROOM.get(getattr(call.func, "id", ""), {}).items():
            if argument := given.get(key):
                argument = named.get(getattr(argument, "id", ""), argument)
                yield from ((text, room) for text in _constants(argument))


@cache
def rooms() -> dict[str, int]:
    """Map each English label, choice, title and description to the most characters that it may have."""
    options = [*GROUP_NAMES.values(), *READY_NAMES.values()]
    options += [text for setting in SETTINGS.values() for text in setting.choices.values()]
    options += [text for texts in (*PRESET_TEXTS.values(), *FORMATS.values()) for text in texts]
    found = [(rule.name, FORM) for rule in RULE_TEXTS.values()]
    for rule in RULE_TEXTS.values():
        options += [rule.about, *(text for texts in rule.values.values() for text in texts)]
    found += [(text, LONGEST_OPTION) for text in options]
    for path in sources():
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            for scope in node.body if isinstance(node, ast.ClassDef) else [node]:
                found += _labels_in(scope)
    return dict(sorted(found, key=lambda label: -label[1]))


def _placeholders(text: str) -> set[tuple[str | None, ...]]:
    try:
        return {part[1:] for part in Formatter().parse(text) if part[1] is not None}
    except ValueError:
        return {("a lone brace",)}


def _markup(text: str) -> dict[str, object]:
    return {
        "bold": text.count("**"),
        "backticks": text.count("`"),
        "stray marks": Counter(re.findall(r"[*_~|]", text.replace("**", ""))),
        "start": re.findall(r"^(?:- |\d\. |#+ |-# |> )", text),
        "commands": sorted(_COMMAND.findall(text)),
        "links": sorted(re.findall(r"\]\([^)]*\)|<[^<>]*\{[^<>]*>", text)),
    }


def _kinds(example: str, language: str) -> set[object]:
    """Return the readers that accept an example of typed text. They read cards, times and time zones."""
    kinds: set[object] = set()
    with speaking(language):
        for reader in _READERS:
            with suppress(UserError, Unreadable):
                reader(example.replace("{number}", "20").replace("{minutes}", "20"))
                kinds.add(reader)
    return kinds


def _code_faults(english: str, text: str, language: str) -> Iterator[str]:
    """Yield a fault for each piece of code that a translation changes.

    An example of what to type may be translated, as long as the bot can still read it.
    """
    theirs, ours = _CODE.findall(text), _CODE.findall(english)
    wanted = [_kinds(code, ENGLISH) for code in ours if text != english and code not in theirs]
    for code in (code for code in theirs if code not in ours):
        if not any(kinds & _kinds(code, language) for kinds in wanted):
            yield f"the bot cannot read `{code}`"


def _card_faults(english: str, text: str, language: str) -> Iterator[str]:
    for first, suit, suit_first, last in _COURT_CARD.findall(english):
        with speaking(language):
            card = lettered(first + last) + suit + suit_first
        if card not in text and card[::-1] not in text:
            yield f"the card is written {card}"


def _faults(message: Message, catalogue: Catalog, language: str) -> Iterator[str]:
    originals, texts = forms(message.id), forms(message.string)
    if message.pluralizable and not (all(texts) and len(texts) == catalogue.num_plurals):
        yield f"it needs {catalogue.num_plurals} plural forms"
    for number, text in enumerate(texts):
        english = originals[0 if number == 0 and len(texts) > 1 else -1]
        if not _placeholders(english) <= _placeholders(text) <= _placeholders(" ".join(originals)):
            yield "its placeholders differ"
        ours, theirs = _markup(english), _markup(text)
        yield from (f"its markdown differs ({kind})" for kind in ours if ours[kind] != theirs[kind])
        yield from _code_faults(english, text, language)
        yield from _card_faults(english, text, language)
        if len(text) > (room := rooms().get(english, len(text))):
            yield f"it has {len(text)} characters, and room for {room}"
        for label in (label for label in _BUTTONS if f"**{label}**" in english):
            if (button := catalogue.get(label)) and button.string and f"**{button.string}**" not in text:
                yield f"it must name the button **{button.string}**"


def faults(catalogue: Catalog) -> list[tuple[Message, str]]:
    translated = (m for m in catalogue if m.id and not m.fuzzy and any(forms(m.string)))
    language = str(catalogue.locale)
    return [(message, fault) for message in translated for fault in _faults(message, catalogue, language)]
