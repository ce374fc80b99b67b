"""A belief says who probably holds each unseen card, given the exchange and how each rival has played.

Each move or tribute gives clues, and a learned weight for each clue raises or lowers the odds that its maker
holds a card. After a change to the clues, or to how `normal` plays, run `python -m tools.train_belief` again.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from random import Random

from engine.cards import (
    CARDS,
    JOKER,
    JOKER_RANK,
    ONE,
    Card,
    Hand,
    cards_in,
    holds,
    rank_of,
    size,
    suit_of,
    whole_ranks,
)
from engine.events import Event, Kind
from engine.players.normal import read_weights
from engine.players.planning import planner
from engine.plays import Play, suits_in
from engine.position import OneTurnLock, Position
from engine.rulebook import Rulebook
from engine.rules.rule import Privilege, Reversal
from engine.views import SeatView

WEIGHTS_FILE = "tells.json"

_SWEEPER = JOKER_RANK + 1
_GRADES = _SWEEPER + 1
"""A card's grade is its strength, or else `_SWEEPER` if it clears the pile."""
_PASSED, _WENT_OVER, _LED_OVER, _ANSWERED_WITH, _LED_WITH, _ANSWERED_UNDER, _LED_UNDER = _CHOICES = range(7)
_SHAPES = 4
_HAND_SIZES = (3, 7)
_TRIBUTES = len(_CHOICES) * _SHAPES * (len(_HAND_SIZES) + 1)
CLUES = (_TRIBUTES + 4) * _GRADES
_FITTINGS = 8


@cache
def clue_weights() -> list[float]:
    return read_weights(WEIGHTS_FILE)


def clues_from_move(
    rules: Rulebook, flipped: bool, pile: Play | None, locked: bool, play: Play | None, held: int
) -> Iterator[tuple[Card, int]]:
    """Yield each card that a move says something about, with the index of that clue.

    `play` is None for a pass, and `held` is the number of cards that the seat held.
    """
    strengths, asked = rules.strengths[flipped], pile or play
    assert asked is not None
    shape = _SHAPES - 1 if asked.is_run else min(asked.size, _SHAPES - 1) - 1
    stage = sum(held > cards for cards in _HAND_SIZES)
    floor = strengths[pile.weakest[flipped]] if pile else -1
    played = strengths[play.weakest[flipped]] if play else None
    locked_to = suits_in(pile.suits) if pile and locked else None
    for card in CARDS:
        strength = strengths[rank_of(card)]
        off_suit = locked_to is not None and card != JOKER and suit_of(card) not in locked_to
        if strength <= floor or off_suit:
            continue
        if played is None:
            choice = _PASSED
        else:
            answer = (
                _WENT_OVER if strength < played else _ANSWERED_UNDER if strength > played else _ANSWERED_WITH
            )
            choice = answer if pile else answer + 1  # Each kind of lead is numbered after its kind of answer.
        kind = (choice * _SHAPES + shape) * (len(_HAND_SIZES) + 1) + stage
        yield card, kind * _GRADES + _grade(rules, flipped, card)


def clues_from_tribute(rules: Rulebook, cards: int, paid: bool) -> Iterator[tuple[Card, int]]:
    """Yield each card with its clue, for a seat that paid or took a tribute of this many cards."""
    kind = _TRIBUTES + 2 * paid + (cards > 1)
    return ((card, kind * _GRADES + _grade(rules, False, card)) for card in CARDS)


def exchange_clues(clues: Iterable[int]) -> Iterator[int]:
    """Keep the clues that come from the exchange, which hold however a seat plays."""
    return (clue for clue in clues if clue >= _TRIBUTES * _GRADES)


def odds_of(clues: Iterable[int]) -> float:
    """Return the odds that a seat holds a card, given the clues about it."""
    return math.exp(sum(map(clue_weights().__getitem__, clues)))


def fit_chances(table: Sequence[Sequence[float]], rooms: Sequence[int]) -> list[list[float]]:
    """Turn each card's odds for each hand into probabilities that fill every hand exactly.

    `rooms` has the number of cards that each hand lacks. The method is iterative proportional fitting.
    """
    scales = [float(room) for room in rooms]
    rows: list[list[float]] = []
    for _ in range(_FITTINGS):
        rows = [[odd * scale for odd, scale in zip(row, scales, strict=True)] for row in table]
        rows = [[odd / total for odd in row] for row, total in zip(rows, map(sum, rows), strict=True)]
        filled = map(sum, zip(*rows, strict=True))
        scales = [
            scale * room / got if room else 0 for scale, room, got in zip(scales, rooms, filled, strict=False)
        ]
    return rows


def _grade(rules: Rulebook, flipped: bool, card: Card) -> int:
    rank = rank_of(card)
    if planner(rules).takes_lead(rank):
        return _SWEEPER
    strengths = rules.strengths[flipped]
    return strengths[rank] + JOKER_RANK - strengths[JOKER_RANK]  # A short deck lacks the lowest grades.


_IMPOSSIBLE, _AGAINST_HABIT = 1e-9, 1e-3
"""These are the odds of a card that the exchange rules out, and of one that `easy` would have played."""
_AT_FIRST, _BESIDE_A_PLANNER, _A_SIMPLE_PLAY, _A_CARD_PASSED_OVER = 0.5, 3.5, -0.5, 0.7
"""These terms add up to the log odds that a rival plans like `normal`, and does not play like `easy`.

The last is added for each card that `easy` would have played and that a random deal would give them.
"""


@dataclass
class Rival:
    """This is what has been learned of one hidden hand. `room` counts its cards that are not known."""

    room: int
    known: Hand = 0
    ruled_out: set[Card] = field(default_factory=set)
    clues: defaultdict[Card, set[int]] = field(default_factory=lambda: defaultdict(set))
    passed_over: set[Card] = field(default_factory=set)
    """The rival would have played these cards by now, if they always played their lowest."""
    choices: int = 0
    plans: bool = False
    """The rival has been seen to hold such a card back, so they plan their hand."""

    def note(self, told: Iterable[tuple[Card, int]]) -> None:
        for card, clue in told:
            self.clues[card].add(clue)

    def odds(self, card: Card, plans: bool) -> float:
        if card in self.ruled_out:
            return _IMPOSSIBLE
        if plans:
            return odds_of(self.clues[card])
        return _AGAINST_HABIT if card in self.passed_over else odds_of(exchange_clues(self.clues[card]))


class Belief:
    """This is one seat's belief about the hidden hands.

    It can sample deals that fit what the seat has seen.
    """

    def __init__(self, view: SeatView) -> None:
        self._view = view
        self._rules = view.public.board.rules
        counts = enumerate(view.public.counts)
        self.rivals = {seat: Rival(count) for seat, count in counts if seat != view.seat}
        self._follow_events()
        self._hidden = view.public.board.unseen - view.hand
        for event in view.public.events:
            if event.kind is Kind.NAMED:  # No hand can hold a card of a purged rank.
                self._hidden &= ~whole_ranks(cards_in(event.cards))
        for rival in self.rivals.values():
            if size(rival.known) > rival.room or not holds(self._hidden, cards_in(rival.known)):
                rival.known = 0
            self._hidden -= rival.known
            rival.room -= size(rival.known)
        self._cards = cards_in(self._hidden)
        rooms = [rival.room for rival in self.rivals.values()]
        # The last entry is for cards that were set aside or dropped face down.
        self._rooms = [*rooms, len(self._cards) - sum(rooms)]
        self._planning_chances = self._chances_of_planning()
        self._tables: dict[int, list[tuple[Card, list[float]]]] = {}

    @property
    def certain(self) -> bool:
        """Say whether there is only one way that the cards can lie."""
        return [rival.room for rival in self.rivals.values() if rival.room] in ([], [len(self._cards)])

    def planners(self, rng: Random) -> int:
        """Sample a mask of the seats that plan their hands.

        One random number serves for all of them, because people at one table tend to play alike.
        """
        luck = rng.random()
        return sum(1 << seat for seat, chance in self._planning_chances.items() if luck < chance)

    def hands(self, planners: int, rng: Random) -> list[Hand]:
        """Sample a hand for every seat, given the mask of the seats that plan."""
        rooms = self._rooms.copy()
        dealt = [rival.known for rival in self.rivals.values()] + [0]
        for card, odds in self._table(planners):
            (index,) = rng.choices(
                range(len(rooms)), [room * odd for room, odd in zip(rooms, odds, strict=True)]
            )
            rooms[index] -= 1
            dealt[index] += ONE[card]
        dealt.insert(self._view.seat, self._view.hand)
        return dealt[:-1]

    def chances(self, planners: int) -> list[tuple[Card, list[float]]]:
        """List each hidden card with its probability of being in each rival's hand, and last in none."""
        table = [
            [*(rival.odds(card, bool(planners >> seat & 1)) for seat, rival in self.rivals.items()), 1.0]
            for card in self._cards
        ]
        return list(zip(self._cards, fit_chances(table, self._rooms), strict=True))

    def _chances_of_planning(self) -> dict[int, float]:
        """Return the probability that each rival plans their hand."""
        evidence = {}
        for seat, rival in self.rivals.items():
            share = sum(card in rival.passed_over for card in self._cards) / max(len(self._cards), 1)
            evidence[seat] = _A_CARD_PASSED_OVER * share * rival.room + _A_SIMPLE_PLAY * rival.choices
        if any(rival.plans for rival in self.rivals.values()):
            logits = {seat: _BESIDE_A_PLANNER + own for seat, own in evidence.items()}
        else:
            logits = dict.fromkeys(evidence, _AT_FIRST + sum(evidence.values()))
        return {
            seat: 1.0 if self.rivals[seat].plans else 1 / (1 + math.exp(-logit))
            for seat, logit in logits.items()
        }

    def _table(self, planners: int) -> list[tuple[Card, list[float]]]:
        """List the cards in the order in which they are sampled, with the most certain first.

        Each comes with its share of the probability that is still to be dealt to each hand.
        """
        if planners not in self._tables:
            table, to_come = [], [_IMPOSSIBLE] * len(self._rooms)
            for card, chances in sorted(self.chances(planners), key=self._certainty):
                to_come = [later + chance for later, chance in zip(to_come, chances, strict=True)]
                table.append((card, [chance / all_ for chance, all_ in zip(chances, to_come, strict=True)]))
            self._tables[planners] = table[::-1]
        return self._tables[planners]

    def _certainty(self, row: tuple[Card, list[float]]) -> tuple[bool, float]:
        card, chances = row
        return any(card in rival.ruled_out for rival in self.rivals.values()), max(chances)

    def _follow_events(self) -> None:
        """Go through the round's events, and note what each says about the rival who caused it."""
        rules, transfers, events = self._rules, iter(self._view.transfers), self._view.public.events
        board = Position(rules, [], 0, (), rules.deck, 0)
        privileged, held, bound = dict(rules.privilege), self._dealt(), rules.options.open_with_card
        for event, then in pairwise((*events, None)):
            assert event is not None
            rival = self.rivals.get(event.seat)
            if event.to is not None:
                self._see_handover(
                    event, next(transfers).cards if self._view.seat in (event.seat, event.to) else 0
                )
            elif event.kind is Kind.CLEARED:
                board.pile, board.locks, board.reversed, bound = None, (), board.revolution, False
            elif event.kind is Kind.FIRED:
                bound |= _follow_rule(board, event.rule)
            elif event.kind in (Kind.DISCARDED, Kind.PURGED) and rival:
                _see_cards_go(rival, event.cards, chosen=event.kind is Kind.DISCARDED)
            elif event.kind in (Kind.PLAYED, Kind.PASSED):
                play = event.play
                if rival:
                    _see_cards_go(rival, play.cards if play else 0)
                # A move that a rule forced or let through says little of the cards beside it.
                if rival and not bound and not (then and then.kind is Kind.FIRED and then.rule in privileged):
                    seen = rules, board.reversed, board.pile, bool(board.locks), play
                    if play:
                        rival.choices += 1
                    rival.note(clues_from_move(*seen, held[event.seat]))
                    rival.passed_over |= _lower_choices(*seen)
                bound = False
                if play:
                    board.beaten, board.pile = board.pile, play
                    held[event.seat] -= play.size

    def _dealt(self) -> list[int]:
        """Estimate how many cards each seat began with, ignoring gifts and discards."""
        held = list(self._view.public.counts)
        for event in self._view.public.events:
            if event.kind is Kind.PLAYED and event.play:
                held[event.seat] += event.play.size
        return held

    def _see_handover(self, event: Event, cards: Hand) -> None:
        """Note that cards changed hands. `cards` is empty unless this seat saw them."""
        assert event.to is not None
        giver, taker = self.rivals.get(event.seat), self.rivals.get(event.to)
        if taker:
            taker.known += cards
            taker.passed_over.clear()
        if giver:
            giver.known = 0 if not cards else giver.known
            _see_cards_go(giver, cards, chosen=False)
        if taker and not cards:
            taker.ruled_out.clear()
        if event.kind is Kind.PAID_TRIBUTE:
            for rival in filter(None, (giver, taker)):
                rival.note(clues_from_tribute(self._rules, event.number, paid=rival is giver))
        if giver and cards:
            giver.ruled_out |= _ruled_out(self._rules, event.kind, cards)


def _follow_rule(board: Position, key: str) -> bool:
    """Repeat on the board what a rule did after the last play, and say whether it binds the next seat."""
    rules, play = board.rules, board.pile
    if play is None:
        return False
    if grants := dict(rules.privilege).get(key):
        board.pile = board.beaten
        if grants(board, play) is not Privilege.LEAVES:
            board.pile = play
    elif (starts := dict(rules.lock).get(key)) and (lock := starts(board, play)):
        if isinstance(lock, OneTurnLock):
            return True
        board.locks += (lock,)
    elif (reverses := dict(rules.reverses).get(key)) and (turn := reverses(board, play)):
        board.reversed ^= turn is not Reversal.DIRECTION
        board.revolution ^= turn is Reversal.ORDER
    return False


def _ruled_out(rules: Rulebook, kind: Kind, handed: Hand) -> set[Card]:
    """Return the cards that a seat cannot hold, because it would have had to hand them over instead."""
    order, cards = rules.weakest_first(rules.deck), rules.weakest_first(handed)
    if kind is Kind.PAID_TRIBUTE:
        return set(order[order.index(cards[0]) :]) - {cards[0]}
    if kind is Kind.RETURNED and rules.options.exchange == "weakest":
        return set(order[: order.index(cards[-1])])
    return set()


def _see_cards_go(rival: Rival, cards: Hand, chosen: bool = True) -> None:
    for card in cards_in(cards):
        rival.plans |= chosen and card in rival.passed_over
        if holds(rival.known, [card]):
            rival.known -= ONE[card]


def _lower_choices(
    rules: Rulebook, flipped: bool, pile: Play | None, locked: bool, play: Play | None
) -> set[Card]:
    """Return the cards that would have made a lower or a longer play than this move."""
    by_steps = rules.options.number_lock or rules.options.strict_lock
    if pile and (pile.size > 1 or (locked and (pile.has_joker or by_steps))):
        return set()
    strengths = rules.strengths[flipped]
    floor = strengths[pile.ranks[0]] if pile else -1
    top = strengths[JOKER_RANK]
    if play is None:
        ceiling = top + 1
    elif play.has_joker:
        ceiling = top
    else:
        ceiling = strengths[play.weakest[flipped]]
    if play and not pile and not play.is_run and not play.has_joker and not play.stand_ins:
        ceiling += 1  # A rival who leads their lowest would have led every card of that rank.
    lower = {card for card in CARDS if floor < strengths[rank_of(card)] < ceiling}
    if pile and locked:
        return {card for card in lower if card == JOKER or suit_of(card) == pile.top_suit}
    return lower
