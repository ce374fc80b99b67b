"""A reason is one fact about a move, with the cards and numbers that it concerns."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.cards import CARD_NAMES, Card, parse_cards


class Fact(StrEnum):
    """These are the kinds of reason, which `bot.text.coach_reasons` puts into words.

    They are stored: never rename one.
    """

    # These speak for a move that empties the hand, or nearly does.
    GOES_OUT = auto()
    SHEDS_THE_REST = auto()
    FINISH_NEXT = auto()
    WAY_OUT = auto()
    ONE_PLAY_LEFT = auto()
    SHEDS_FOUL = auto()

    # These speak for a play, by what it does to the pile.
    REVOLUTION = auto()
    SHEDS_MORE = auto()
    WINS_LEAD_FOR = auto()
    CLEARS = auto()
    UNBEATABLE = auto()
    SHUTS_OUT = auto()
    LOCKS_FOR_WINNER = auto()
    LOCKS = auto()
    FEW_CARDS_ANSWER = auto()
    FEW_RANKS_ANSWER = auto()
    BLOCKS = auto()
    SKIPS = auto()
    OUTRANKS = auto()

    # These speak for a play or a payment, by what it does to the hand.
    BEATS_NOTHING = auto()
    MANY_CARDS = auto()
    KEEPS_WINNER = auto()
    KEEPS_HIGHER = auto()
    SPARES_GROUP = auto()
    WEAKEST = auto()
    LONE_CARDS = auto()
    CHEAPEST = auto()
    ONLY_ANSWER = auto()
    WHOLE_GROUP = auto()
    PLAYS_LEFT = auto()

    # These speak for a pass.
    NO_ANSWER = auto()
    TAKES_LEAD = auto()
    AVOIDS_FOUL = auto()
    SAVES_WILD = auto()
    KEEPS_GROUP = auto()
    KEEPS_GROUP_AND_CARDS = auto()
    SAVES_WINNER = auto()
    SAVES_STRONGEST = auto()
    WOULD_BE_ANSWERED = auto()
    SAVES_CARDS = auto()

    # These speak for a purge.
    PURGES_STRONGER = auto()
    PURGES_OWN = auto()
    PURGES_OTHERS = auto()

    # This is given when a better move has no merit that the worse one lacks.
    ENDS_BETTER = auto()

    # These speak against a move.
    FOULS = auto()
    LEAVES_FOUL = auto()
    LETS_OUT = auto()
    BAD_REVOLUTION = auto()
    SPLITS = auto()
    SPLITS_LAST_WINNER = auto()
    SPENDS_LAST_WINNER = auto()
    SPENDS_WILD = auto()
    SPENDS_WINNER = auto()
    OVERPAYS = auto()
    GIVES_STRONGER = auto()
    LOCKS_SELF_OUT = auto()
    EASILY_ANSWERED = auto()
    STRANDS = auto()
    LEAVES_WEAKEST = auto()
    MORE_PLAYS = auto()
    LEAVES_PILE = auto()
    SITS_OUT = auto()
    MISSES_CHANCE = auto()
    SPENDS_STRONGEST = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    fact: Fact
    cards: str = ""
    """These cards are written as in a record, with commas between plays.

    One card stands for each rank meant.
    """
    number: int = 0
    total: int = 0
    """`number` is out of this many, or is compared with it."""

    @property
    def groups(self) -> list[list[Card]]:
        return [parse_cards(group) for group in self.cards.split(",")]


def about(fact: Fact, *groups: Iterable[Card], number: int = 0, total: int = 0) -> Reason:
    """Build a reason that concerns these groups of cards."""
    cards = ", ".join(" ".join(CARD_NAMES[card] for card in group) for group in groups)
    return Reason(fact, cards, number, total)
