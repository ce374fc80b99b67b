"""These functions keep the computers clear of a foul, which is going out on a forbidden play."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.cards import CARD_NAMES, JOKER, ONE, Card, Hand, card_of, hand_of, rank_of, size, whole_ranks
from engine.events import Kind
from engine.options import Options
from engine.players.planning import planner
from engine.plays import Play
from engine.position import Debt, Position
from engine.rulebook import Rulebook
from engine.rules.rule import Privilege

_REGIONAL = {
    "open_with_card", "removed_ranks", "even_deal", "bigger_sets", "complete_four",
    "strict_lock", "going_out_clears", "run_effects", "exchange_sizes", "powers",
}  # fmt: skip


def easy_avoids_fouls(rules: Rulebook) -> bool:
    """Say whether `easy` avoids fouls under these rules.

    It does so only with a regional rule or a power. Under all other rules its moves are fixed, even if they
    foul.
    """
    return bool(rules.foul) and _is_regional(rules)


@lru_cache(maxsize=16)
def _is_regional(rules: Rulebook) -> bool:
    options = rules.options
    return (
        not _REGIONAL.isdisjoint(options.differences(Options()))
        or options.matching in ("match_or_pass", "match_clears")
        or not {options.first_lead, options.later_lead}.isdisjoint(CARD_NAMES)
    )


def is_foul(position: Position, play: Play) -> bool:
    """Say whether going out on this play would be a foul."""
    return any(foul(position, play) for _, foul in position.rules.foul)


def has_only_fouls(rules: Rulebook, hand: Hand, revolution: bool) -> bool:
    """Say whether a hand holds cards, but no play that it may go out on."""
    board = Position(rules, [], 0, (), rules.deck, 0, reversed=revolution)
    return bool(hand) and all(is_foul(board, play) for play in rules.shapes.leads(hand, False))


def leads_to_foul(position: Position, hand: Hand, play: Play) -> bool:
    """Say whether a play is a foul, or leaves a hand that can only finish with one."""
    rules, left = position.rules, hand - play.cards
    privilege = next(filter(None, (grants(position, play) for _, grants in rules.privilege)), None)
    if not left:
        return privilege is not Privilege.LEAVES and is_foul(position, play)
    if privilege:
        return has_only_fouls(rules, left, position.revolution)
    shed = sum(owes(position, play)[1] for _, owes in rules.owes)
    flips = planner(rules).group_of(play).flips
    return shed < size(left) and has_only_fouls(rules, left, position.revolution != flips)


def fair_plays(position: Position, hand: Hand, plays: Iterable[Play]) -> Iterable[Play]:
    """Return the plays that `easy` chooses among."""
    return plays_without_foul(position, hand, list(plays)) if easy_avoids_fouls(position.rules) else plays


def fair_payment(position: Position, hand: Hand, debt: Debt, cards: Sequence[Card]) -> Sequence[Card]:
    """Return the cards that `easy` pays, given that it would prefer to pay `cards`."""
    return payment_without_foul(position, hand, debt, cards) if easy_avoids_fouls(position.rules) else cards


def plays_without_foul(position: Position, hand: Hand, plays: list[Play]) -> list[Play]:
    """Keep the plays after which a fair finish is still possible.

    A leader must play something, so if there is no such play it gets those that put the foul off.
    """
    fair = [play for play in plays if not leads_to_foul(position, hand, play)]
    return fair if fair or position.pile else [play for play in plays if play.cards != hand] or plays


def payment_without_foul(position: Position, hand: Hand, debt: Debt, cards: Sequence[Card]) -> Sequence[Card]:
    """Return `cards`, unless paying them leaves only fouls. Then pay the cards that would foul instead."""
    rules, naming = position.rules, debt.kind is Kind.NAMED
    gone = hand & whole_ranks(cards) if naming else hand_of(cards)
    if not rules.foul or not has_only_fouls(rules, hand - gone, position.revolution):
        return cards
    held = sorted(
        rules.weakest_first(hand, position.revolution),
        key=lambda card: not has_only_fouls(rules, ONE[card], position.revolution),
    )
    if naming:
        held = [*dict.fromkeys(card_of(rank_of(card), 0) for card in (*held, *cards) if card != JOKER)]
    return held[: debt.cards]
