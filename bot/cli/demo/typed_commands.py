"""This module parses a slash command typed in full in the demo, such as `/president start rounds: 3`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

Entry: TypeAlias = Mapping[str, Any]
"""An entry describes a command or one of its options, as SimCord's page lists it."""
Ids: TypeAlias = Mapping[str, Mapping[str, int]]
"""This maps names to ids, for each type of option that names a user, a role or a channel."""

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


class BadCommand(Exception):
    """This is raised for a typed command that cannot be read. Its message says what to type instead."""


def read_command(typed: str, commands: Sequence[Entry], ids: Ids) -> tuple[Entry, dict[str, str | bool]]:
    """Parse a typed command, and return it with its options' values.

    Words before any `name:` go to the first option that has no value.
    """
    words = typed.strip().removeprefix("/").split()
    lowered = [word.lower() for word in words]
    command = next((entry for entry in commands if lowered[: len(entry["path"])] == entry["path"]), None)
    if command is None:
        raise BadCommand("There is no such command. Type / to see them all.")
    options = {option["name"]: option for option in command["options"]}
    given = _by_name(" ".join(words[len(command["path"]) :]), list(options), command["invocation"])
    for name, option in options.items():
        if option.get("required") and not given.get(name):
            raise BadCommand(f"/{command['invocation']} needs {name}: {option['description']}")
    return command, {name: _value(options[name], text, ids) for name, text in given.items() if text}


def _by_name(text: str, names: list[str], invocation: str) -> dict[str, str]:
    unnamed, *named = re.split(r"(?:^| )([a-z_]+):", text, flags=re.IGNORECASE)
    given = {name.lower(): value.strip() for name, value in zip(named[::2], named[1::2], strict=True)}
    left = [name for name in names if name not in given]
    if given.keys() - names or (unnamed and not left):
        raise BadCommand(f"/{invocation} takes {', '.join(f'{name}:' for name in names) or 'no options'}")
    return {left[0]: unnamed, **given} if unnamed else given


def _value(option: Entry, text: str, ids: Ids) -> str | bool:
    known: Mapping[str, str | bool]
    if option["type"] == "boolean":
        known = _BOOLEANS
    elif option["type"] in ids:
        known = {name: str(number) for name, number in ids[option["type"]].items()}
    elif choices := option.get("choices"):
        known = {str(choice[key]): str(choice["value"]) for key in ("value", "name") for choice in choices}
    else:
        return _whole_number(option, text) if option["type"] == "integer" else _text(option, text)
    for name, value in known.items():
        if name.lower() == text.lstrip("@#").lower():
            return value
    raise BadCommand(f"{option['name']} takes one of: {', '.join(known)}")


def _whole_number(option: Entry, text: str) -> str:
    least, most = option.get("minValue"), option.get("maxValue")
    if re.fullmatch(r"-?[0-9]{1,15}", text):
        number = int(text)
        if (least is None or least <= number) and (most is None or number <= most):
            return str(number)
    limits = "".join(
        f" {word} {limit}" for word, limit in (("from", least), ("to", most)) if limit is not None
    )
    raise BadCommand(f"{option['name']} takes a whole number{limits}.")


def _text(option: Entry, text: str) -> str:
    if len(text) > (most := option.get("maxLength") or len(text)):
        raise BadCommand(f"{option['name']} takes at most {most} characters.")
    return text
