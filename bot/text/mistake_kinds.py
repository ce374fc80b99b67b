"""This module names a player's commonest kind of mistake."""

from bot.reviews.mistake_kinds import MistakeKind
from bot.text.locales import N_, _

# Translators: each is the {kind} in "Top mistake: {kind}". Keep them short.
_NAMES = {
    MistakeKind.FOUL: N_("forbidden finishes"),
    MistakeKind.MISSED_FINISH: N_("missed finishes"),
    MistakeKind.LETTING_OUT: N_("letting rivals out"),
    MistakeKind.REVOLUTION: N_("bad revolutions"),
    MistakeKind.SPLITTING: N_("splitting groups"),
    MistakeKind.SPENDING: N_("overspending"),
    MistakeKind.KEEPING_WEAK_CARDS: N_("keeping junk"),
    MistakeKind.PASSING: N_("passing too much"),
    MistakeKind.NOT_PASSING: N_("passing too little"),
    MistakeKind.PAYING: N_("gifts and discards"),
    MistakeKind.OTHER_PLAY: N_("order of play"),
}


def commonest_mistake(kind: MistakeKind | None) -> str:
    return _("Top mistake: **{kind}**").format(kind=_(_NAMES[kind])) if kind else ""
