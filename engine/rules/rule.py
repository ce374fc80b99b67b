"""This module defines `Rule`, which every rule is an instance of, and the stages that a rule can act in."""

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
    """These are the headings under which menus and the rule book list the rules."""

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
    """These are the things that an option's list can hold. They decide how the list is edited and written."""

    CARDS = auto()
    RANKS_OR_CARDS = auto()
    ALL_RANKS = auto()
    NUMBERS = auto()
    TITLES = auto()
    RANKS = auto()
    SIZES = auto()
    POWERS = auto()


class Privilege(Enum):
    """A privileged play goes on any pile and sets off no other rule. These are the things it can do there."""

    SWEEPS = auto()
    """The play clears the pile."""
    LEAVES = auto()
    """The play leaves the pile as it was, still to be beaten."""


class Precedence(IntEnum):
    """Where several privileges could apply to a play, the first in this order does."""

    TRUMP = auto()
    SWEEP = auto()
    SPADE_THREE = auto()
    COMPLETION = auto()
    TRANSPARENT = auto()
    SOCIAL = auto()


class Reversal(Enum):
    """A play can reverse the rank order, for the round or for one pile, or the direction of play."""

    ORDER = auto()
    ORDER_FOR_PILE = auto()
    DIRECTION = auto()


class Upset(NamedTuple):
    """An upset is what the first seat out does to the others.

    One seat falls, or the whole order is settled.
    """

    falls: int | None = None
    order: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A rule is one option, with a pure function for each stage of play in which it acts.

    A rule with no stage shapes the deck, the deal or the match, and the code there reads its option directly.
    """

    key: str
    group: Group
    when: Callable[[Options], bool] | None = None
    """This says whether the rule is on.

    By default it is on unless its value is false, zero, empty or "off".
    """
    needs: tuple[tuple[str, ...], ...] = ()
    """The rule can act only if each of these groups has at least one rule that is on and can act."""
    decreeable: bool = True
    stands_for: Callable[[Options], Iterable["Rule"]] | None = None
    """This returns the further rules that the option's value calls for, such as one for each power."""

    # Screens and tables read the next fields, so that they need not know any rule by name.
    list_of: ListOf | None = None
    power: Power | None = None
    """This is the power that does the same as the rule, if there is one."""
    sets_length: bool = False
    """The rule says how long a match is, and not how it is played."""
    suits_matter: bool = False
    """The rule can tell apart two plays that differ only in suit."""
    singles_out: int = 0
    """This is a mask of the cards that the rule treats unlike the others of their rank."""
    adds_cards: bool = False
    """The rule adds cards to the deck.

    A summary names a rule that needs only such rules, and does not treat it as a detail of another.
    """
    implied_by: str = ""
    """A summary leaves this rule out if it names the rule with this key."""

    # The next stages judge a play. They are given the position before it.
    privileged: Callable[[Position, Hand], Iterable[Play]] | None = None
    """This finds the plays in a hand that `privilege` lets through."""
    privilege: OnPlay[Privilege | None] | None = None
    """This returns the privilege that a play has, if any."""
    privileged_on: int = -1
    """This is a mask of `Play.traits`. The two stages above are skipped on a pile with none of them."""
    precedence: Precedence = Precedence.SOCIAL
    out_of_turn: Callable[[Position, Hand], Iterable[Play]] | None = None
    """This finds the privileged plays in a hand that need not wait for its turn."""
    outnumbers: OnPlay[bool] | None = None
    """This says whether a set with more cards than the pile is strong enough. It may read only its rank."""
    reaches: Callable[[Play, int], bool] | None = None
    """This says whether a run that starts this many ranks above the pile is far enough above it."""
    tie_break: Callable[[Play, Play], int] | None = None
    """This compares a play with a pile of the same rank. It is positive if the play wins."""
    allows_match: OnPlay[bool] | None = None
    """This says whether a play may equal the pile.

    Its answers are cached, so it may read only a position's rules, pile and order. The same holds for a lock.
    """
    foul: OnPlay[int] | None = None
    """This says whether a seat that goes out on the play takes the worst free place."""

    # The next stages follow a play, in this order. The play is now the pile.
    lock: OnPlay[Lock | None] | None = None
    """This returns the lock that a play starts, if any. It is not asked about a lead."""
    reverses: OnPlay[Reversal | None] | None = None
    owes: OnPlay[tuple[Kind, int]] | None = None
    """This returns the kind of debt that a play causes, and for how many cards or ranks."""
    first_out: Callable[[Position, int], Upset | None] | None = None
    clears: OnPlay[int] | None = None
    dead_pile: Callable[[Position], bool] | None = None
    """This says whether the pile clears as it lies.

    Unlike `clears`, it is asked after a privileged play too.
    """
    skips: OnPlay[int] | None = None
    """This returns how many seats a play skips."""
    set_off_by: int = -1
    """This is a mask of `Play.traits`. A play with none of them cannot reverse, owe, clear or skip."""

    # The next stages follow a pass or a skip.
    locks_out: Callable[[Position], bool] | None = None
    """This says whether a seat that passes sits out until the pile clears."""
    passes_clear: Callable[[Position], bool] | None = None
    """This says whether the passes so far are enough to clear the pile."""
    owner_answers: Callable[[Position], bool] | None = None
    """This says whether the pile's owner gets a turn once all the others have passed."""

    forfeits: Callable[[Position, int, Play | None], Iterable[int]] | None = None
    """This returns the seats that owe a forfeit for a seat's play or pass."""

    def is_on(self, options: Options) -> bool:
        return self.when(options) if self.when else options[self.key] not in (False, (), "off")
