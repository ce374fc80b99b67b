"""This module sorts mistakes into the few kinds that a player can watch for."""

from enum import Enum, auto

from engine.coach.reasons import FINISHES, Fact
from engine.coach.reviews import Verdict
from engine.moves import Verb, parse_move


class MistakeKind(Enum):
    FOUL = auto()
    MISSED_FINISH = auto()
    LETTING_OUT = auto()
    REVOLUTION = auto()
    SPLITTING = auto()
    SPENDING = auto()
    KEEPING_WEAK_CARDS = auto()
    PASSING = auto()
    NOT_PASSING = auto()
    PAYING = auto()
    OTHER_PLAY = auto()


_FLAWS = {
    MistakeKind.FOUL: (Fact.FOULS, Fact.LEAVES_FOUL),
    MistakeKind.LETTING_OUT: (Fact.LETS_OUT, Fact.EASIER_OUT),
    MistakeKind.REVOLUTION: (Fact.BAD_REVOLUTION,),
    MistakeKind.SPLITTING: (Fact.SPLITS, Fact.SPLITS_LAST_WINNER),
    MistakeKind.SPENDING: (
        *(Fact.SPENDS_LAST_WINNER, Fact.SPENDS_WILD, Fact.SPENDS_WINNER),
        *(Fact.SPENDS_STRONGEST, Fact.OVERPAYS, Fact.SPENDS_POWER),
    ),
    MistakeKind.KEEPING_WEAK_CARDS: (Fact.STRANDS, Fact.LEAVES_WEAKEST, Fact.LEAVES_LOOSE),
}
_KINDS = {fact: kind for kind, facts in _FLAWS.items() for fact in facts}


def kind_of(mistake: Verdict) -> MistakeKind:
    """Return a mistake's kind: a missed finish, its first telling flaw, or else what sort of move it was."""
    if mistake.merit and mistake.merit.fact in FINISHES:
        return MistakeKind.MISSED_FINISH
    verb = parse_move(mistake.played).verb
    if verb is not Verb.PLAY:
        return MistakeKind.PASSING if verb is Verb.PASS else MistakeKind.PAYING
    should_pass = parse_move(mistake.best).verb is Verb.PASS
    otherwise = MistakeKind.NOT_PASSING if should_pass else MistakeKind.OTHER_PLAY
    return next((_KINDS[flaw.fact] for flaw in mistake.flaws if flaw.fact in _KINDS), otherwise)
