"""The unit that every rule is made as, and the stages it can act in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple, TypeAlias, TypeVar

from engine.cards import Hand
from engine.events import Kind
from engine.options import Options, Power
from engine.plays import Play
from engine.position import Lock, Position

T = TypeVar("T")
OnPlay: TypeAlias = Callable[[Position, Play], T]


class Group(StrEnum):
    """Where a rule stands in menus and in the rule book."""

    CARDS = "cards"
    WILDS = "wilds"
    PLAYS = "plays"
    LOCKS = "locks"
    CLEARING = "clearing"
    SPECIAL_CARDS = "special_cards"
    FINISHING = "finishing"
    ROUNDS = "rounds"
    MATCH = "match"
    PARTY = "party"


class ListOf(Enum):
    """What an option's list holds, which decides how it is edited and written."""

    CARDS = auto()
    RANKS_OR_CARDS = auto()
    ALL_RANKS = auto()
    NUMBERS = auto()
    TITLES = auto()
    RANKS = auto()
    SIZES = auto()
    POWERS = auto()


class Privilege(Enum):
    """How a play that goes on any pile treats it. Such a play sets off no other rule."""

    SWEEPS = auto()
    LEAVES = auto()


class Precedence(IntEnum):
    """Where several privileges could apply to a play, the first does."""

    TRUMP = auto()
    SWEEP = auto()
    SPADE_THREE = auto()
    COMPLETION = auto()
    TRANSPARENT = auto()
    SOCIAL = auto()


class Reversal(Enum):
    ORDER = auto()
    ORDER_FOR_PILE = auto()
    DIRECTION = auto()


class Upset(NamedTuple):
    """What the first player out does to the others: a seat falls, or the whole order is settled."""

    falls: int | None = None
    order: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rule:
    """One option, and a pure function for each stage of play in which it acts.

    A rule with no stage shapes the deck, the deal or the match, and is read from the options there.
    """

    key: str
    group: Group
    when: Callable[[Options], bool] | None = None
    """Whether the rule is on; by default, when its value is neither false, zero, empty nor "off"."""
    needs: tuple[tuple[str, ...], ...] = ()
    """It can act only if, in each of these groups, at least one rule is on and can act."""
    decreeable: bool = True
    stands_for: Callable[[Options], Iterable["Rule"]] | None = None
    """The rules that its value spells out."""

    # What screens and tables ask, so that they need not know the rule.
    list_of: ListOf | None = None
    power: Power | None = None
    """What it does, if that can be said as a power."""
    sets_length: bool = False
    """Whether it says how long a match is, and not how it is played."""
    suits_matter: bool = False
    """Whether it can tell apart any two plays that differ only in suit."""
    singles_out: int = 0
    """A mask of the cards that it treats unlike the others of their rank."""
    adds_cards: bool = False
    """A rule that needs only such rules is news in itself, and no mere detail of another."""
    implied_by: str = ""
    """A rule whose name makes this one's needless in a summary."""

    # Judging a play, on the position before it.
    privileged: Callable[[Position, Hand], Iterable[Play]] | None = None
    """The plays in a hand that `privilege` lets through."""
    privilege: OnPlay[Privilege | None] | None = None
    privileged_on: int = -1
    """A mask of `Play.traits`. On a pile with none of them, those two need not be asked."""
    precedence: Precedence = Precedence.SOCIAL
    out_of_turn: Callable[[Position, Hand], Iterable[Play]] | None = None
    """The privileged plays in a hand that need not wait for its turn."""
    outnumbers: OnPlay[bool] | None = None
    """Whether a set of more cards than the pile's is strong enough."""
    reaches: Callable[[Play, int], bool] | None = None
    """Whether a run this many steps above the pile is far enough above it."""
    tie_break: Callable[[Play, Play], int] | None = None
    allows_match: OnPlay[bool] | None = None
    """Its verdicts are kept, so like a lock it may ask a position only for its rules, pile and order."""
    foul: OnPlay[int] | None = None
    """Whether going out on the play takes the worst free place."""

    # After a play, in this order. The play is now the pile.
    lock: OnPlay[Lock | None] | None = None
    """A lead starts none."""
    reverses: OnPlay[Reversal | None] | None = None
    owes: OnPlay[tuple[Kind, int]] | None = None
    first_out: Callable[[Position, int], Upset | None] | None = None
    clears: OnPlay[int] | None = None
    dead_pile: Callable[[Position], bool] | None = None
    """Like `clears`, but about the pile as it lies, so it is asked after a privileged play too."""
    skips: OnPlay[int] | None = None
    set_off_by: int = -1
    """A mask of `Play.traits`. A play with none of them need not be asked to reverse, owe, clear or skip."""

    # After a pass or a skip.
    locks_out: Callable[[Position], bool] | None = None
    passes_clear: Callable[[Position], bool] | None = None
    encore: Callable[[Position], bool] | None = None
    """Whether the owner gets a turn once all the others have passed."""

    forfeits: Callable[[Position, int, Play | None], Iterable[int]] | None = None
    """The seats that owe a forfeit for a seat's play or pass."""

    def is_on(self, options: Options) -> bool:
        return self.when(options) if self.when else options[self.key] not in (False, (), "off")
