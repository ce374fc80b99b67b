"""A reason: one fact about a move, with the cards that it concerns."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.cards import CARD_NAMES, Card, parse_cards


class Fact(StrEnum):
    """`bot.text.reasons` says what each one claims. These values are stored: never rename one."""

    # For a move that ends the hand, or nearly.
    GOES_OUT = auto()
    SHEDS_THE_REST = auto()
    FINISH_NEXT = auto()
    WAY_OUT = auto()
    ONE_PLAY_LEFT = auto()
    SHEDS_FOUL = auto()

    # For a play, by what it does to the pile.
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

    # For a play or a payment, by what it does to the hand.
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

    # For a pass.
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

    # For a purge.
    PURGES_STRONGER = auto()
    PURGES_OWN = auto()
    PURGES_OTHERS = auto()

    # For a move with nothing else that its alternative lacks.
    ENDS_BETTER = auto()

    # Against a move.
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
    """In record form, with commas between plays. Where ranks are meant, one card of each."""
    number: int = 0
    total: int = 0
    """What `number` is out of, or is compared with."""

    @property
    def groups(self) -> list[list[Card]]:
        return [parse_cards(group) for group in self.cards.split(",")]


def about(fact: Fact, *groups: Iterable[Card], number: int = 0, total: int = 0) -> Reason:
    cards = ", ".join(" ".join(CARD_NAMES[card] for card in group) for group in groups)
    return Reason(fact, cards, number, total)
