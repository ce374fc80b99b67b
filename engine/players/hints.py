"""The default level's move, with the broad kind of its reason. The bot uses `engine.coach.advice`."""

from enum import Enum, auto
from typing import NamedTuple

from engine.coach.merits import merits
from engine.coach.prospects import Prospect
from engine.coach.reasons import Fact
from engine.moves import Move, Verb
from engine.players import DEFAULT_LEVEL
from engine.players.levels import choose_at_once
from engine.plays import Play
from engine.rules.clearing import is_unbeatable
from engine.views import SeatView


class Why(Enum):
    SPARE_CARDS = auto()
    NO_ANSWER = auto()
    KEEPS_GROUPS = auto()
    SAVES_CARDS = auto()
    GOES_OUT = auto()
    FINISH_NEXT = auto()
    CLEARS = auto()
    UNBEATABLE = auto()
    REVOLUTION = auto()
    LOCKS = auto()
    WEAKEST = auto()
    WHOLE_GROUP = auto()
    SHEDS = auto()
    PURGES = auto()
    AVOIDS_FOUL = auto()


class Hint(NamedTuple):
    move: Move
    why: Why
    play: Play | None = None


_BY_FACT = {
    Fact.NO_ANSWER: Why.NO_ANSWER,
    Fact.AVOIDS_FOUL: Why.AVOIDS_FOUL,
    Fact.KEEPS_GROUP: Why.KEEPS_GROUPS,
    Fact.SAVES_CARDS: Why.SAVES_CARDS,
    Fact.GOES_OUT: Why.GOES_OUT,
    Fact.CLEARS: Why.CLEARS,
    Fact.UNBEATABLE: Why.UNBEATABLE,
    Fact.REVOLUTION: Why.REVOLUTION,
    Fact.LOCKS: Why.LOCKS,
    Fact.WEAKEST: Why.WEAKEST,
    Fact.CHEAPEST: Why.WEAKEST,
    Fact.ONLY_ANSWER: Why.WEAKEST,
}


def hint(view: SeatView) -> Hint:
    move = choose_at_once(DEFAULT_LEVEL, view)
    if view.debt:
        return Hint(move, Why.PURGES if move.verb is Verb.NAME else Why.SPARE_CARDS)
    prospect = Prospect(view, move)
    play = prospect.play
    facts = {reason.fact for reason in merits(prospect)}
    if Fact.UNBEATABLE in facts and not is_unbeatable(prospect.after, prospect.unseen):
        facts.remove(Fact.UNBEATABLE)  # Some cards could beat it, though no rival holds enough.
    if Fact.FINISH_NEXT in facts and Fact.CLEARS in facts:
        return Hint(move, Why.FINISH_NEXT, play)
    otherwise = Why.SHEDS if prospect.split else Why.WHOLE_GROUP
    return Hint(move, next((why for fact, why in _BY_FACT.items() if fact in facts), otherwise), play)
