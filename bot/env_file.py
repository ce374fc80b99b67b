"""This module reads the variables in `.env` with python-dotenv's parser, and saves one in it.

Each line is parsed alone, so that an open quote cannot swallow the settings below it. The library's own
loader is not used, because it would unescape Windows paths and expand `${NAME}` without end.
"""

import errno
import io
import os
import re
import stat
import sys
import tempfile
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream

from bot.text_files import BOM, HOW_TO_SAVE, decoded

ENV_FILE = Path(".env")
LARGEST_FILE = 64 * 1024
"""This limits the file both as it is written and with each `${NAME}` filled in."""
_HEADING = "# The settings of President. Keep this file secret. docs/settings.md explains every setting.\n"
OUR_PREFIX = re.compile(r"\b(PRESIDENT|DISCORD)_", re.IGNORECASE)
_OUR_ASSIGNMENT = re.compile(r"\b(PRESIDENT|DISCORD)[_ .-]\w{1,40} ?=", re.IGNORECASE)
_SHELL_WORD = re.compile(r"^(set\s+|\$env:)", re.IGNORECASE)
_REFERENCE = re.compile(r"\$\{(?P<name>\w+)(:-(?P<default>[^${}]*))?\}")
_ENDLESS_SPACE = re.compile(r"(\s{256})\s+")
"""Very long runs of white space are cut short, because the parser takes quadratic time over them."""
_BACKSLASH = "\ue000"
"""This stands in for a backslash during parsing, or the `\\n` of a quoted Windows path would end its line."""


class _TooLarge(Exception):
    pass


def read_env_file() -> tuple[dict[str, str], list[str]]:
    """Return the variables in `.env` that have a value, and its problems, which never quote the file."""
    if not ENV_FILE.is_file():
        return {}, []
    try:
        with ENV_FILE.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise _TooLarge
        return _parsed(decoded(content))
    except OSError as error:
        cause = error.strerror
    except UnicodeError:
        cause = HOW_TO_SAVE
    except _TooLarge:
        cause = (
            f"it is over the limit of {LARGEST_FILE // 1024} KB, as written or with each ${{NAME}} filled in"
        )
    return {}, [f"Cannot read {ENV_FILE}: {cause}."]


def _parsed(text: str) -> tuple[dict[str, str], list[str]]:
    values: dict[str, str] = {}
    problems, room = [], LARGEST_FILE
    # Files that were joined keep their byte-order marks.
    for number, line in enumerate(text.replace(BOM, "").splitlines(), 1):
        bare = _SHELL_WORD.sub("", _ENDLESS_SPACE.sub(r"\1", line.strip())).replace("\\", _BACKSLASH)
        name, value, _, _ = next(parse_stream(io.StringIO(bare)), ("", None, None, None))
        if (
            name
            and re.fullmatch(r"\w+", name, re.ASCII)
            and not (value is None or _OUR_ASSIGNMENT.search(value))
        ):
            if value:
                values[name] = _filled_in(value.replace(_BACKSLASH, "\\"), ChainMap(values, os.environ), room)
                room -= len(values[name])
        elif OUR_PREFIX.search(uncommented := line.partition("#")[0]) or _OUR_ASSIGNMENT.search(uncommented):
            problems.append(
                f"Line {number} of {ENV_FILE} must be NAME=value: one setting, with nothing before its name, "
                "and any quotes around the value alone."
            )
    return values, problems


def _filled_in(value: str, known: Mapping[str, str], room: int) -> str:
    """Replace each `${NAME}`. One that has no value stays as it is, so that the setting is refused."""

    def value_of(reference: re.Match[str]) -> str:
        nonlocal room
        default = reference[0] if reference["default"] is None else reference["default"]
        filled = known.get(reference["name"]) or default
        room -= len(filled) - len(reference[0])
        if room < len(value):
            raise _TooLarge
        return filled

    return _REFERENCE.sub(value_of, value)


def save_in_env_file(name: str, value: str) -> None:
    """Set one variable in `.env`, to a value that needs no quotes, and keep every other line.

    The file is replaced whole or not at all, as UTF-8 that only its owner can read. python-dotenv's `set_key`
    is not used, because it would garble UTF-16 and miss the `set` and `$env:` lines that are read above.
    """
    target = ENV_FILE.resolve()
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "it is not a plain file")
    before = decoded(target.read_bytes()).replace(BOM, "") if target.exists() else _HEADING
    handle, draft_name = tempfile.mkstemp(prefix=f"{target.name}.", suffix=".partial", dir=target.parent)
    draft = Path(draft_name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(_with_variable(before, name, value).encode())
            file.flush()
            os.fsync(handle)
        if sys.platform != "win32" and os.geteuid() == 0 and target.exists():
            os.chown(draft, target.stat().st_uid, target.stat().st_gid)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def keep_env_file_private() -> bool:
    """Close `.env` to other users, and say whether it was open to them. On Windows its folder decides."""
    if sys.platform == "win32" or not ENV_FILE.is_file():
        return False
    mode = stat.S_IMODE(ENV_FILE.stat().st_mode)
    if is_open := bool(mode & ~stat.S_IRWXU):
        ENV_FILE.chmod(mode & stat.S_IRWXU)
    return is_open


def everyone_can_read_env_file() -> bool:
    return sys.platform != "win32" and ENV_FILE.is_file() and bool(ENV_FILE.stat().st_mode & stat.S_IROTH)


def _with_variable(text: str, name: str, value: str) -> str:
    """Give the value to every line that sets the variable, or to a new last line if none does."""
    setting = re.compile(rf"(\s*(?:export\s+|set\s+|\$env:)?'?{name}'?\s*=).*?(\s#.*)?", re.IGNORECASE)
    lines, found = text.splitlines(keepends=True), False
    for number, line in enumerate(text.splitlines()):
        if parts := setting.fullmatch(line):
            lines[number], found = f"{parts[1]}{value}{parts[2] or ''}{lines[number][len(line) :]}", True
    if found:
        return "".join(lines)
    ending = "\r\n" if "\r\n" in text else "\n"
    gap = ending if text and not text.endswith(("\r", "\n")) else ""
    return f"{text}{gap}{name}={value}{ending}"
