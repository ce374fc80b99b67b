"""This module takes a round from the deal to the first lead. It makes the exchange and chooses who leads."""

from dataclasses import dataclass, field

from engine.cards import CARD_NAMES, Card, Hand, copies, hand_of, mask_of, parse_card
from engine.events import Kind, Log, Transfer
from engine.options import Options
from engine.position import Debt, Position
from engine.rulebook import rulebook
from engine.turns import hand_over


@dataclass(frozen=True, slots=True)
class Deal:
    """A deal holds everything that fixes how a round starts."""

    options: Options
    hands: tuple[Hand, ...] = field(repr=False)
    dealer: int
    previous: tuple[int, ...] = ()
    """These are the seats in last round's finishing order. It is empty in round 1."""
    leader: int | None = None
    """This seat leads whatever the rules say, if a record names one."""


def opening(deal: Deal, log: Log | None = None) -> Position:
    """Return the position after tribute is paid. Cards that a seat must choose to return are still owed."""
    rules = rulebook(deal.options, len(deal.hands))
    everyone = (1 << rules.seats) - 1
    position = Position(rules, list(deal.hands), deal.dealer, deal.previous, rules.deck, everyone)
    position.leader = deal.leader
    for giver, taker, count in _tributes(deal):
        tribute = rules.weakest_first(position.hands[giver])[-count:]
        hand_over(position, Transfer(Kind.PAID_TRIBUTE, giver, taker, hand_of(tribute)), log)
        if deal.options.exchange == "choose":
            position.debts += (Debt(Kind.RETURNED, taker, len(tribute), giver),)
        else:
            weakest = rules.weakest_first(position.hands[taker])[: len(tribute)]
            hand_over(position, Transfer(Kind.RETURNED, taker, giver, hand_of(weakest)), log)
    _next_to_act(position)
    return position


def make_return(position: Position, debt: Debt, cards: Hand, log: Log | None = None) -> None:
    """Hand over the cards that a seat chose to return in the exchange. It changes `position` in place."""
    assert debt.to is not None
    position.debts = tuple(other for other in position.debts if other != debt)
    hand_over(position, Transfer(Kind.RETURNED, debt.seat, debt.to, cards), log)
    _next_to_act(position)


def _tributes(deal: Deal) -> list[tuple[int, int, int]]:
    """List each tribute as its giver, its taker and its number of cards."""
    order = deal.previous
    if not order or deal.options.exchange == "off":
        return []
    sizes = deal.options.exchange_sizes or ((1,) if len(order) == 3 else (2, 1))
    return [(order[-1 - pair], order[pair], count) for pair, count in enumerate(sizes[: len(order) // 2])]


def _next_to_act(position: Position) -> None:
    position.turn = position.debts[0].seat if position.debts else _choose_leader(position)


def _choose_leader(position: Position) -> int:
    if position.leader is not None:
        return position.leader
    options, seats = position.rules.options, position.rules.seats
    from_left = [(position.dealer + step) % seats for step in range(1, seats + 1)]
    lead = options.later_lead if position.previous else options.first_lead
    if (card := leading_card(lead)) is None:
        return from_left[0] if lead == "dealer_left" else position.previous[0 if lead == "president" else -1]
    holder = next((seat for seat in from_left if copies(position.hands[seat], card)), None)
    if holder is not None and options.open_with_card:
        position.opening_card = mask_of([card])
    return from_left[0] if holder is None else holder


def leading_card(lead: str) -> Card | None:
    """Return the card whose holder leads, if this value of `first_lead` or `later_lead` names one."""
    if lead == "diamond_three":
        return parse_card("3D")
    return parse_card(lead) if lead in CARD_NAMES else None
