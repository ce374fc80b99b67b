"""This module lets a tour that is written in English find its buttons on screens in another language."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from unittest.mock import patch

import discord
import simcord

from bot.text.card_words import own_letters
from bot.text.locales import ENGLISH, language_for, speaking, spoken
from bot.text.phrases import DOT, upper_first
from tools import catalogues

_PLACEHOLDER = re.compile(r"\\\{(\w+)\\\}")


def discord_locale(language: str) -> str:
    return next(locale.value for locale in discord.Locale if language_for(locale.value) == language)


@contextmanager
def everyone_speaking(language: str) -> Iterator[None]:
    """Make every member and server use this language. SimCord would say that they all use en-US."""
    usual, locale = simcord.interactions.base_payload, discord_locale(language)

    def payload(*given: Any, **named: Any) -> Any:
        record, sent = usual(*given, **named)
        return record, sent | {"locale": locale, "guild_locale": locale}

    with patch.object(simcord.interactions, "base_payload", payload), speaking(language):
        yield


@cache
def _phrases(language: str) -> list[tuple[re.Pattern[str], str]]:
    """List each translation as a pattern, with its English. Those with the most fixed text come first."""
    pairs = [
        (text, english)
        for message in catalogues.read(language)
        for text, english in zip(
            catalogues.forms(message.string)[::-1], catalogues.forms(message.id)[::-1], strict=False
        )
        if re.sub(r"\{\w+\}", "", text) and re.search("[A-Za-z]", re.sub(r"\{\w+\}", "", english))
    ]
    pairs.sort(key=lambda pair: (-len(re.sub(r"\{\w+\}", "", pair[0])), len(pair[1])))
    return [(_pattern(text), english) for text, english in pairs]


def _pattern(text: str) -> re.Pattern[str]:
    seen: set[str] = set()

    def group(found: re.Match[str]) -> str:
        repeated = found[1] in seen
        seen.add(found[1])
        return ".+?" if repeated else f"(?P<{found[1]}>.+?)"

    return re.compile(_PLACEHOLDER.sub(group, re.escape(text)), re.IGNORECASE)


def in_english(label: str) -> list[str]:
    """List the English labels that this one may be a translation of, with the likeliest first."""
    if spoken() == ENGLISH:
        return [label]
    found = []
    for pattern, english in _phrases(spoken()):
        if match := pattern.fullmatch(label):
            parts = {name: in_english(part)[0] for name, part in match.groupdict().items() if part != label}
            if parts.get("ranks", "").isdigit() and "a pair" in english:
                parts["ranks"] += "s"  # Some languages give a number no plural.
            found.append(re.sub(r"\{(\w+)\}", lambda name: parts.get(name[1], ""), english))  # noqa: B023
    icon, _space, rest = label.partition(" ")
    if rest and DOT not in label and not icon[:1].isalnum():
        found += [f"{icon} {english}" for english in in_english(rest)]
    for english, letter in own_letters().items():
        label = re.sub(rf"\b{letter}\b", english, label)
    return [*found, *map(upper_first, found), label]


def has_words(content: str, words: str) -> bool:
    """Say whether a text holds these English words, or the translation of a string that holds them."""
    phrases = (pattern for pattern, english in _phrases(spoken()) if words in english)
    return words in content or any(pattern.search(content) for pattern in phrases)
