"""Why an option cannot take a value, and which it can."""

import json
from difflib import get_close_matches

from bot.text.escaping import escaped
from bot.text.locales import _
from bot.text.phrases import listed, sentences
from bot.text.rule_texts import RULE_TEXTS
from engine.options import (
    CARD_OPTIONS,
    LONGEST_TITLE,
    MOST_POINTS,
    MOST_REMOVED_RANKS,
    MOST_SEATS,
    MOST_SPECIAL_CARDS,
    BadOption,
    choices,
)
from engine.powers import EFFECTS, LONGEST_POWER_NAME, MOST_POWERS
from engine.rules import CATALOGUE
from engine.rules.powers import POWERS


def explain_option(error: BadOption) -> str:
    """Name the option, and the values that it takes."""
    if not error.known:
        guess = get_close_matches(error.key[:40].lower(), CATALOGUE, 1)
        told = _("There is no option called “{key}”.").format(key=escaped(error.key, 40))
        return sentences(told, _("Did you mean `{key}`?").format(key=guess[0])) if guess else told
    values = choices(error.key)
    if len(values) > 4 and isinstance(values[0], int):
        valid = [_("a whole number from {least} to {most}").format(least=values[0], most=values[-1])]
    else:
        valid = [f"`{json.dumps(value)}`" for value in values]
    if error.key in CARD_OPTIONS:
        valid.append(_("or a card such as {card}").format(card='`"3C"`'))
    if list_form := RULE_TEXTS[error.key].list_form:
        limits = {
            "cards": MOST_SPECIAL_CARDS,
            "seats": MOST_SEATS,
            "points": MOST_POINTS,
            "length": LONGEST_TITLE,
            "ranks": MOST_REMOVED_RANKS,
            POWERS.key: MOST_POWERS,
            "effects": listed(f"`{effect}`" for effect in EFFECTS),
            "name": LONGEST_POWER_NAME,
        }
        valid.append(_(list_form).format(**limits))
    told = _("**{name}** (`{key}`) cannot be that. It takes: {values}.")
    return told.format(name=_(RULE_TEXTS[error.key].name), key=error.key, values=listed(valid))
