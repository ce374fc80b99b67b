"""Guessing the hidden hands from what one seat has seen: the exchange, and how each rival has played."""

from dataclasses import dataclass, field
from random import Random

from engine.cards import CARDS, JOKER, JOKER_RANK, ONE, Card, Hand, cards_in, holds, rank_of, size, suit_of
from engine.events import Event, Kind
from engine.plays import Play
from engine.rulebook import Rulebook
from engine.views import SeatView

_IMPOSSIBLE, _AGAINST_HABIT, _AGAINST_PLAN = 1e-9, 1e-3, 0.45
"""The odds of a card that the tribute rules out, or that a simple or a planning player passed over."""
_STRONG_SHARE = 0.13
_STRONG_ODDS = {2: (0.1, 2.3), 1: (0.45, 1.6)}
"""By the size of a tribute: how much likelier its giver and its taker are to hold a strong card."""


@dataclass
class Rival:
    """What has been learnt of one hidden hand."""

    room: int
    known: Hand = 0
    odds: list[float] = field(default_factory=lambda: [1.0] * len(CARDS))
    passed_over: set[Card] = field(default_factory=set)
    """Cards that they would have played by now, if they always played their lowest."""
    choices: int = 0
    plans: bool = False
    """They have been seen to hold such a card back."""


class Guesser:
    def __init__(self, view: SeatView) -> None:
        self._view = view
        self._rules = view.public.board.rules
        counts = enumerate(view.public.counts)
        self._rivals = {seat: Rival(count) for seat, count in counts if seat != view.seat}
        self._follow_events()
        self._hidden = view.public.board.unseen - view.hand
        for rival in self._rivals.values():
            if size(rival.known) > rival.room or not holds(self._hidden, cards_in(rival.known)):
                rival.known = 0
            self._hidden -= rival.known
            rival.room -= size(rival.known)
        self._cards = cards_in(self._hidden)
        self._tables: dict[int, list[tuple[Card, list[float]]]] = {}

    @property
    def certain(self) -> bool:
        """Whether there is only one way that the cards can lie."""
        return [rival.room for rival in self._rivals.values() if rival.room] in ([], [len(self._cards)])

    def planners(self, rng: Random) -> int:
        """A guess at which seats plan their hands, as a mask. People at one table tend to be alike."""
        rivals = self._rivals.values()
        if any(rival.plans for rival in rivals):
            doubts = {seat: 0.9 * 0.93**rival.choices for seat, rival in self._rivals.items()}
        else:
            doubts = dict.fromkeys(self._rivals, 0.5 * 0.85 ** sum(rival.choices for rival in rivals))
        luck = rng.random()
        return sum(1 << seat for seat, rival in self._rivals.items() if rival.plans or luck < doubts[seat])

    def hands(self, planners: int, rng: Random) -> list[Hand]:
        """Every seat's hand, in one way that the cards could lie."""
        rivals = list(self._rivals.values())
        rooms = [rival.room for rival in rivals]
        rooms.append(len(self._cards) - sum(rooms))  # Dropped face down, or never dealt.
        dealt = [rival.known for rival in rivals] + [0]
        for card, odds in self._table(planners):
            (index,) = rng.choices(
                range(len(rooms)), [room * odd for room, odd in zip(rooms, odds, strict=True)]
            )
            rooms[index] -= 1
            dealt[index] += ONE[card]
        dealt.insert(self._view.seat, self._view.hand)
        return dealt[:-1]

    def _table(self, planners: int) -> list[tuple[Card, list[float]]]:
        """Each hidden card's odds for each hand. Those with the fewest places to go are dealt first."""
        if planners not in self._tables:
            table = []
            for card in self._cards:
                odds = []
                for seat, rival in self._rivals.items():
                    doubt = _AGAINST_PLAN if planners >> seat & 1 else _AGAINST_HABIT
                    odds.append(
                        rival.odds[card] * (doubt if card in rival.passed_over else 1) * bool(rival.room)
                    )
                table.append((card, [*odds, 1.0]))
            self._tables[planners] = sorted(
                table, key=lambda row: (min(filter(None, row[1])) > _IMPOSSIBLE, sum(row[1]))
            )
        return self._tables[planners]

    def _follow_events(self) -> None:
        rules, transfers = self._rules, iter(self._view.transfers)
        pile: Play | None = None
        beaten: Play | None = None
        locked = revolution = flipped = False
        for event in self._view.public.events:
            rival = self._rivals.get(event.seat)
            if event.to is not None:
                self._see_handover(
                    event, next(transfers).cards if self._view.seat in (event.seat, event.to) else 0
                )
            elif event.kind is Kind.CLEARED:
                pile, locked, flipped = None, False, revolution
            elif event.kind is Kind.FIRED:
                pile = beaten if event.rule == "social" else pile
                locked |= event.rule in ("suit_lock", "number_lock")
                reverses = event.rule == "revolution" and rules.options.revolution == "ranks"
                revolution ^= reverses
                flipped ^= reverses or event.rule == "jack_back"
            elif event.kind in (Kind.PLAYED, Kind.PASSED, Kind.DISCARDED):
                if rival:
                    _see_cards_go(rival, event.play.cards if event.play else event.cards)
                if rival and event.kind is not Kind.DISCARDED:
                    rival.choices += event.play is not None
                    rival.passed_over |= _lower_choices(rules, flipped, pile, locked, event.play)
                if event.play:
                    beaten, pile = pile, event.play

    def _see_handover(self, event: Event, cards: Hand) -> None:
        """`cards` is empty unless this seat saw them."""
        assert event.to is not None
        giver, taker = self._rivals.get(event.seat), self._rivals.get(event.to)
        if taker:
            taker.known += cards
            taker.passed_over.clear()
        if giver:
            giver.known = 0 if not cards else giver.known
            _see_cards_go(giver, cards, chosen=False)
        if event.kind is not Kind.PAID_TRIBUTE:
            return
        strongest = self._rules.weakest_first(self._rules.deck)[::-1]
        if cards and giver:
            for card in strongest[: strongest.index(self._rules.weakest_first(cards)[0])]:
                giver.odds[card] = _IMPOSSIBLE
        for rival, odds in zip((giver, taker), _STRONG_ODDS[event.number], strict=True):
            if rival and not cards:
                for card in set(strongest[: round(len(strongest) * _STRONG_SHARE)]):
                    rival.odds[card] *= odds


def _see_cards_go(rival: Rival, cards: Hand, chosen: bool = True) -> None:
    for card in cards_in(cards):
        rival.plans |= chosen and card in rival.passed_over
        if holds(rival.known, [card]):
            rival.known -= ONE[card]


def _lower_choices(
    rules: Rulebook, flipped: bool, pile: Play | None, locked: bool, play: Play | None
) -> set[Card]:
    """The single cards that would have made a lower play than this move."""
    if pile and (pile.size > 1 or (locked and (pile.has_joker or rules.options.number_lock))):
        return set()
    strengths = rules.strengths[flipped]
    floor = strengths[pile.ranks[0]] if pile else -1
    ceiling = (
        JOKER_RANK + 1 if play is None else JOKER_RANK if play.has_joker else strengths[play.weakest[flipped]]
    )
    lower = {card for card in CARDS if floor < strengths[rank_of(card)] < ceiling}
    if pile and locked:
        return {card for card in lower if card == JOKER or suit_of(card) == pile.top_suit}
    return lower
