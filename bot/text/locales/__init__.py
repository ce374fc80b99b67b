"""This package translates text into the current reader's language. Each language is one `.po` file here.

The files are not compiled for `gettext`, because Babel's compiler gives a missing plural the English words
under the other language's rule.
"""

import gettext
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from importlib.resources import files
from typing import TypeVar, TypeVarTuple


class Catalogue:
    """A catalogue holds one language's translations.

    A missing, fuzzy or incomplete one falls back to English.
    """

    def __init__(self, source: str) -> None:
        self._forms: dict[tuple[str, str], tuple[str, ...]] = {}
        if not source:
            return
        # Babel is imported here so that English-only commands start faster.
        from babel.messages.pofile import read_po

        written = read_po(io.StringIO(source), ignore_obsolete=True)
        self._plural = gettext.c2py(written.plural_expr)
        for message in written:
            english = message.id if isinstance(message.id, str) else message.id[0]
            forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
            if english and not message.fuzzy and all(forms):
                self._forms[message.context or "", english] = forms

    def gettext(self, message: str, context: str = "") -> str:
        forms = self._forms.get((context, message))
        return forms[0] if forms else message

    def ngettext(self, one: str, many: str, count: int) -> str:
        forms = self._forms.get(("", one), ())
        if forms and (form := self._plural(count)) < len(forms):
            return forms[form]
        return one if count == 1 else many


ENGLISH = "en"

Values = TypeVarTuple("Values")
Told = TypeVar("Told")

_spoken: ContextVar[str] = ContextVar("spoken", default=ENGLISH)


@cache
def languages() -> tuple[str, ...]:
    names = (path.name for path in files(__name__).iterdir())
    return (ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po")))


@cache
def language_for(locale: str) -> str:
    """Return the supported language that is closest to a Discord locale such as `pt-BR`."""
    wanted = (locale.replace("-", "_"), locale.partition("-")[0])
    return next((language for language in wanted if language in languages()), ENGLISH)


@cache
def catalogue(language: str) -> Catalogue:
    if language == ENGLISH or language not in languages():
        return Catalogue("")
    return Catalogue((files(__name__) / f"{language}.po").read_text(encoding="utf-8"))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Write all text in this language for the length of a `with` block."""
    token = _spoken.set(language if language in languages() else ENGLISH)
    try:
        yield
    finally:
        _spoken.reset(token)


def spoken() -> str:
    """Return the language in which text is being written just now, as set by `speaking`."""
    return _spoken.get()


def cached_by_language(tell: Callable[[*Values], Told]) -> Callable[[*Values], Told]:
    """Cache a function that returns text, keeping a separate result for each language."""
    cached = lru_cache(maxsize=4096)(lambda _language, *values: tell(*values))

    @wraps(tell)
    def in_language(*values: *Values) -> Told:
        return cached(_spoken.get(), *values)

    return in_language


def _(message: str) -> str:
    language = _spoken.get()
    return message if language == ENGLISH else catalogue(language).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(_spoken.get()).ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    return catalogue(_spoken.get()).gettext(message, context)


def N_(message: str) -> str:  # noqa: N802
    """Mark text for translation where it is written; `_` translates it where it is shown."""
    return message
