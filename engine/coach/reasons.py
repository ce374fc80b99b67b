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

    # This marks two moves that no fact about the position tells apart. `Verdict.reason` replaces it.
    ENDS_BETTER = auto()
    KEEPS_INSTEAD = auto()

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
    SPENDS_POWER = auto()
    DISCARDS_STRONGER = auto()
    EASIER_OUT = auto()
    EASIER_TO_ANSWER = auto()
    NO_FOLLOW_UP = auto()
    LEAVES_LOOSE = auto()
    SHEDS_FEWER = auto()


class Basis(StrEnum):
    """These are what a claim that a play is hard to answer can rest on, besides its rank. They are stored."""

    CLEARS = auto()
    SUIT_LOCK = auto()
    LOCK = auto()
    TURNS_ORDER = auto()
    SHORT_HANDS = auto()
    BETTER_CARDS_GONE = auto()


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
    basis: Basis | None = None

    @property
    def groups(self) -> list[list[Card]]:
        return [parse_cards(group) for group in self.cards.split(",")]


def about(fact: Fact, *groups: Iterable[Card], number: int = 0, total: int = 0) -> Reason:
    """Build a reason that concerns these groups of cards."""
    cards = ", ".join(" ".join(CARD_NAMES[card] for card in group) for group in groups)
    return Reason(fact, cards, number, total)


FINISHES = (Fact.GOES_OUT, Fact.SHEDS_THE_REST, Fact.FINISH_NEXT, Fact.WAY_OUT)
_WEIGHTIEST_FIRST = (
    # These decide the round at once.
    *(Fact.FOULS, *FINISHES, Fact.LEAVES_FOUL, Fact.AVOIDS_FOUL),
    # These concern a rival who is about to go out, or the worth of every card.
    *(Fact.LETS_OUT, Fact.LEAVES_PILE, Fact.EASIER_OUT, Fact.BAD_REVOLUTION, Fact.REVOLUTION),
    # These concern the cards that win the lead.
    *(Fact.SPENDS_WILD, Fact.GIVES_STRONGER, Fact.DISCARDS_STRONGER, Fact.SPENDS_LAST_WINNER),
    *(Fact.SPLITS_LAST_WINNER, Fact.SPENDS_WINNER, Fact.SPENDS_POWER, Fact.PURGES_STRONGER),
    *(Fact.WINS_LEAD_FOR, Fact.LOCKS_FOR_WINNER, Fact.TAKES_LEAD),
    # These concern how many turns the hand needs, and what it has to pay for them.
    *(Fact.SPLITS, Fact.SHEDS_MORE, Fact.CLEARS, Fact.UNBEATABLE, Fact.SHUTS_OUT, Fact.SPENDS_STRONGEST),
    *(Fact.OVERPAYS, Fact.STRANDS, Fact.MORE_PLAYS, Fact.ONE_PLAY_LEFT, Fact.SHEDS_FOUL),
    # These concern who is likely to win this one pile.
    *(Fact.NO_FOLLOW_UP, Fact.LOCKS_SELF_OUT, Fact.FEW_CARDS_ANSWER, Fact.FEW_RANKS_ANSWER, Fact.BLOCKS),
    *(Fact.LEAVES_WEAKEST, Fact.LEAVES_LOOSE, Fact.MISSES_CHANCE, Fact.KEEPS_WINNER, Fact.SHEDS_FEWER),
    *(Fact.EASIER_TO_ANSWER, Fact.EASILY_ANSWERED, Fact.SITS_OUT),
)


def weightiest(reasons: Iterable[Reason]) -> Reason | None:
    """Return the reason whose kind accounts for most of the gap between two moves, as a rule."""
    ranks = {fact: rank for rank, fact in enumerate(_WEIGHTIEST_FIRST)}
    return min(reasons, key=lambda reason: ranks.get(reason.fact, len(ranks)), default=None)
