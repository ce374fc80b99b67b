"""A decision is a moment at which a seat has a real choice.

The network and its rollouts step through them.
"""

from itertools import combinations, islice
from typing import NamedTuple, TypeAlias

from engine.cards import Hand, hand_of, size
from engine.dealing import make_return
from engine.events import Kind, Log
from engine.legality import legal_plays
from engine.players.fouls import is_foul
from engine.players.special_moves import pick_completion, purge_scores
from engine.plays import Play
from engine.position import Debt, Position
from engine.rulebook import Rulebook
from engine.turns import make_pass, make_play, pay

Choice: TypeAlias = Play | Hand | None
"""A choice is a play, the cards that pay a debt, or None for a pass."""

_MOST_LISTED, _MOST_PLAYS = 400, 60
_CARDS_TO_PAY_FROM = {2: 9, 3: 7}
"""For each size of debt, only this many of the weakest cards are considered as payment."""


class Decision(NamedTuple):
    """A decision holds a seat's choices, and in `outcomes` the position that each would leave."""

    position: Position
    seat: int
    choices: list[Choice]
    outcomes: list[Position]


def decision(position: Position, seat: int, choices: list[Choice]) -> Decision:
    """Build a decision by making each choice on a copy of the position."""
    outcomes = []
    for choice in choices:
        outcomes.append(after := position.copy())
        make_choice(after, seat, choice)
    return Decision(position, seat, choices, outcomes)


def make_choice(position: Position, seat: int, choice: Choice, log: Log | None = None) -> None:
    """Make a choice without checking it, changing `position` in place."""
    if choice is None:
        make_pass(position, seat, log)
    elif isinstance(choice, Play):
        make_play(position, seat, choice, log)
    else:
        debt = position.debt_of(seat)
        assert debt is not None
        settle = make_return if debt.kind is Kind.RETURNED else pay
        settle(position, debt, choice, log)


def choices_of(position: Position, seat: int) -> list[Choice]:
    """List what a seat might sensibly do.

    A seat that can go out fairly gets only that choice, and a foul is offered only if nothing else is legal.
    """
    hand = position.hands[seat]
    if position.debts and (debt := position.debt_of(seat)):
        return _payments(position, hand, debt)
    plays = list(islice(legal_plays(position, hand), _MOST_LISTED))
    if not plays:
        return [None]
    rules = position.rules
    if len(plays) > 1 and not (rules.suits_matter or rules.shapes.runs):
        plays = list({equivalence_key(rules, play): play for play in reversed(plays)}.values())[::-1]
    if len(plays) > _MOST_PLAYS:
        plays = sorted(plays, key=lambda play: (play.cards != hand, play.stand_ins))[:_MOST_PLAYS]
    choices: list[Choice] = []
    for play in plays:
        if play.cards != hand:
            choices.append(play)
        elif not is_foul(position, play):
            return [play]
    if position.pile:
        choices.append(None)
    return choices or [plays[0]]


def equivalence_key(rules: Rulebook, play: Play) -> object:
    """Return a key that is equal for plays that differ only in suits that no rule looks at."""
    if rules.suits_matter or rules.shapes.runs:
        return play
    return play.ranks, play.stand_ins, play.cards & rules.singled_out


def _payments(position: Position, hand: Hand, debt: Debt) -> list[Choice]:
    if debt.kind is Kind.NAMED:
        # What a purge leaves depends on hidden cards, so the network is not asked.
        rivals = [size(held) for seat, held in enumerate(position.hands) if held and seat != debt.seat]
        scores = purge_scores(position, hand, rivals, debt.cards)
        return [hand_of(max(scores, key=scores.__getitem__))]
    cards = position.rules.weakest_first(hand, position.revolution)
    if debt.cards > 1:
        cards = cards[: _CARDS_TO_PAY_FROM.get(debt.cards, debt.cards + 2)]
    return list(dict.fromkeys(map(hand_of, combinations(cards, debt.cards))))


def next_decision(position: Position, watched: int = -1, log: Log | None = None) -> Decision | None:
    """Make every forced move in place, and return the next decision.

    It returns None once every seat in the mask `watched` has finished.
    """
    out_of_turn = position.rules.out_of_turn
    while (seat := position.turn) is not None and position.still_in & watched:
        if out_of_turn and position.pile and complete_a_four(position, log):
            continue
        choices = choices_of(position, seat)
        if len(choices) > 1:
            return decision(position, seat, choices)
        make_choice(position, seat, choices[0], log)
    return None


def complete_a_four(position: Position, log: Log | None) -> bool:
    """Let the first seat that wants to complete a four out of turn do so, and say whether one did."""
    for seat, hand in enumerate(position.hands):
        if hand and seat != position.turn and (play := pick_completion(position, seat, hand, plans=True)):
            make_play(position, seat, play, log)
            return True
    return False


def place_of(position: Position, seat: int) -> int:
    """Return the place of a seat that has finished, counting from 0."""
    if seat in position.out:
        return position.out.index(seat)
    return position.rules.seats - len(position.demoted) + position.demoted.index(seat)
