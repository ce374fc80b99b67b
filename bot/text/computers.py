"""This module holds the computer players' nicknames and the names of their levels."""

from bot.text.locales import N_
from engine.players import Level

# Translators: a computer's level. It stands alone, and is the {level} of other strings.
LEVEL_NAMES = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.EXPERT: N_("expert")}


ROBOT = "🤖"
_NICKNAMES = (
    *("Marlow", "Juno", "Pip", "Odette", "Basil", "Wren", "Cosmo", "Hazel"),
    *("Fitz", "Mabel", "Otto", "Tilly", "Remy", "Sable", "Ziggy", "Nell"),
)
"""The nicknames are not translated, because players who read different languages talk about the same seat."""


def nickname(index: int) -> str:
    return _NICKNAMES[index % len(_NICKNAMES)]


def computer_name(index: int) -> str:
    return f"{ROBOT}\N{NO-BREAK SPACE}{nickname(index)}"
