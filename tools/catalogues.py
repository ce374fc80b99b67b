"""`python -m tools.catalogues` brings each catalogue up to date with the code, or starts a named one.

It also says how complete each catalogue is.
"""

import argparse
import ast
import io
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import discord
from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "bot" / "text" / "locales"

_KEYWORDS: Any = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_TAG = "Translators:"
# These headers are dropped, since Babel fills them with a date, its own version or a placeholder.
_NOISE = re.compile(
    r'^"(Project-Id-Version|Report-Msgid-Bugs-To|POT-Creation-Date|PO-Revision-Date|Last-Translator'
    r"|Language-Team|Generated-By):.*\n",
    re.MULTILINE,
)
_FORMAT_FLAGS = re.compile(r"^#(, python(-brace)?-format)+\n|, python(-brace)?-format", re.MULTILINE)


def _calls(
    file: Any, keywords: Collection[str], *_unused: Any, **_options: Any
) -> Iterator[tuple[int, str, tuple[str | None, ...], list[str]]]:
    """Extract a file's strings for Babel, whose own method cannot see into f-strings before Python 3.12."""
    source = file.read().decode()
    lines = source.splitlines()
    nodes = list(ast.walk(ast.parse(source)))
    starts = [node.lineno for node in nodes if isinstance(node, ast.stmt)]
    calls = (node for node in nodes if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in keywords:
            texts = tuple(str(arg.value) if isinstance(arg, ast.Constant) else None for arg in call.args)
            statement = max(start for start in starts if start <= call.lineno)
            notes = _comment(lines[: call.lineno - 1]) or _comment(lines[: statement - 1])
            yield call.lineno, call.func.id, texts, notes


def _comment(above: list[str]) -> list[str]:
    """Return the note to translators that these lines end with, if there is one."""
    block = takewhile(lambda line: line.startswith("#"), map(str.strip, reversed(above)))
    _, tag, note = " ".join(line.lstrip("# ") for line in reversed(list(block))).partition(_TAG)
    return [note.strip()] if tag else []


def sources() -> list[Path]:
    """List the modules that may hold words for players."""
    return [
        ROOT / "bot" / "app.py",
        ROOT / "bot" / "servers" / "settings.py",
        *sorted((ROOT / "bot" / "text").rglob("*.py")),
        *sorted((ROOT / "cogs").rglob("*.py")),
    ]


@cache
def template() -> Catalog:
    """Build a catalogue of every string for players, with the files that use each."""
    found = Catalog()
    # This is `Any` because Babel's annotation for an extraction method gives the wrong result type.
    method: Any = _calls
    for path in sources():
        place = path.relative_to(ROOT).as_posix()
        for _line, message, comments, context in extract_from_file(method, path, _KEYWORDS):
            found.add(message, locations=[(place, 0)], auto_comments=comments, context=context)
    return found


def read(language: str) -> Catalog:
    path = LOCALES / f"{language}.po"
    if not path.exists():
        header = f"# President in {Locale.parse(language).english_name}."
        return Catalog(language, header_comment=header, fuzzy=False)
    with path.open("rb") as source:
        return read_po(source, abort_invalid=True)


def up_to_date(language: str) -> str:
    catalogue, written = read(language), io.BytesIO()
    catalogue.update(template(), no_fuzzy_matching=True)
    place = None
    for message in catalogue:
        # A file is named only above the first of its strings, so that moving code changes few lines.
        first = message.locations[:1]
        message.locations, place = ([] if first == place else first), first
    # Lines are not wrapped, so that a search for a sentence finds it.
    write_po(written, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return _FORMAT_FLAGS.sub("", _NOISE.sub("", written.getvalue().decode())).rstrip() + "\n"


def forms(text: str | Sequence[str] | None) -> Sequence[str]:
    """List the plural forms of a message's text. Text with no plural has one form."""
    return [text or ""] if text is None or isinstance(text, str) else text


def untranslated(catalogue: Catalog) -> list[Message]:
    """List the strings in the code that a reader of this catalogue still gets in English."""
    done = {
        (message.context, message.id)
        for message in catalogue
        if not message.fuzzy and all(forms(message.string))
    }
    return [message for message in template() if message.id and (message.context, message.id) not in done]


def completeness(language: str) -> str:
    left, total = len(untranslated(read(language))), len(template())
    return f"{language}: {100 * (total - left) // total}% translated, with {left} of {total} strings left"


def discord_languages() -> list[str]:
    """List the names that a catalogue can have, which are those that some locale of Discord's selects."""
    locales = [locale.value for locale in discord.Locale if not locale.value.startswith("en")]
    return sorted({name for code in locales for name in (code.replace("-", "_"), code.partition("-")[0])})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="?", choices=discord_languages(), metavar="LANGUAGE")
    parser.add_argument("--report", action="store_true", help="only say how complete each is")
    arguments = parser.parse_args()
    chosen = arguments.language
    for language in [chosen] if chosen else sorted(path.stem for path in LOCALES.glob("*.po")):
        if not arguments.report:
            (LOCALES / f"{language}.po").write_text(up_to_date(language), encoding="utf-8", newline="\n")
        print(completeness(language))


if __name__ == "__main__":
    main()
