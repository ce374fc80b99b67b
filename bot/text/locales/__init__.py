"""gettext for whoever is being addressed. Each language is one `.po` file in this folder."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"

_catalogue: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")
_AS_WRITTEN = gettext.NullTranslations()


@cache
def languages() -> tuple[str, ...]:
    names = (path.name for path in files(__name__).iterdir())
    return (ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po")))


def language_for(locale: str) -> str:
    """The closest language that we have to a Discord locale such as `pt-BR`."""
    wanted = (locale.replace("-", "_"), locale.partition("-")[0])
    return next((language for language in wanted if language in languages()), ENGLISH)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH or language not in languages():
        return _AS_WRITTEN
    # Compiling here leaves no build step to forget.
    compiled = io.BytesIO()
    with (files(__name__) / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _catalogue.set(catalogue(language))
    try:
        yield
    finally:
        _catalogue.reset(token)


def spoken() -> str:
    """The language of whoever is being addressed."""
    return _catalogue.get(_AS_WRITTEN).info().get("language", ENGLISH)


def _(message: str) -> str:
    return _catalogue.get(_AS_WRITTEN).gettext(message) if message else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.get(_AS_WRITTEN).ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue.get(_AS_WRITTEN).pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802
    """Mark text for translation where it is written; `_` translates it where it is shown."""
    return message
