"""The `normal` player: a fast planner, whose weights `tools.train` learns by self-play."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from engine.cards import ONE, Card, Hand, size
from engine.events import Kind
from engine.moves import Move, move_of
from engine.players.blunders import soundest, spare_cards
from engine.players.computer import Candidate, best_first
from engine.players.features import Outlook
from engine.players.fouls import payment_without_foul, plays_without_foul
from engine.players.learned import read_weights
from engine.players.naming import namings
from engine.players.ways_out import WaysOut, goes_out
from engine.plays import Play
from engine.position import Position
from engine.views import SeatView

WEIGHTS_FILE = "weights.json"
_MOST_PLAYS = 60
_JOINED_BY_WILD = 3


@cache
def weights() -> list[float]:
    return read_weights(WEIGHTS_FILE)


def worth_weighing(position: Position, hand: Hand, plays: list[Play]) -> list[Play | None]:
    """The moves among which there is a real choice; None is a pass. Going out fairly leaves none."""
    rules, seat = position.rules, position.turn or 0
    last = sorted(plays, key=lambda play: -play.size) if rules.owes else [p for p in plays if p.cards == hand]
    for play in last:
        if goes_out(position, seat, hand, play):
            return [play]
    if rules.foul:
        plays = plays_without_foul(position, hand, plays)
    if len(plays) > _MOST_PLAYS:
        plays = sorted(plays, key=lambda play: play.stand_ins)[:_MOST_PLAYS]
    return [*plays, None] if position.pile else [*plays]


def way_out(position: Position, outlook: Outlook, moves: Sequence[Play | None]) -> Play | None:
    """A play that is sure to keep the lead, and leaves only more of those and a fair finish."""
    rules, hand = position.rules, outlook.hand
    # The last play may be beatable. A gift or a skip sees to one more group, and a wild can join several.
    most = 1 + bool(rules.owes) + bool(rules.skips) + size(hand & rules.shapes.wilds) * _JOINED_BY_WILD
    if outlook.beatable(outlook.groups) > most + 1:
        return None
    plays = [play for play in moves if play and outlook.beatable_after(play) <= most]
    plays.sort(key=lambda play: (play.stand_ins, play.has_joker, -play.size))
    return WaysOut(position, outlook.seat, outlook.others, outlook.held).first_play(hand, plays)


def scores(outlook: Outlook, moves: Sequence[Play | None]) -> list[float]:
    """The learned scores. If the best is a blunder, the best sound move is put above it."""
    weight = weights().__getitem__
    scored = [sum(map(weight, outlook.of_play(move) if move else outlook.of_pass())) for move in moves]
    liked = [moves[index] for index in sorted(range(len(moves)), key=scored.__getitem__, reverse=True)]
    if (sound := soundest(outlook, liked)) is not liked[0]:
        scored[moves.index(sound)] = max(scored) + 1
    return scored


def pick(position: Position, seat: int, hand: Hand, rivals: Sequence[int], plays: list[Play]) -> Play | None:
    moves = worth_weighing(position, hand, plays)
    if len(moves) == 1:
        return moves[0]
    outlook = Outlook(position, seat, hand, rivals)
    if sure := way_out(position, outlook, moves):
        return sure
    scored = scores(outlook, moves)
    return moves[scored.index(max(scored))]


def gift_scores(position: Position, seat: int, hand: Hand, rivals: Sequence[int]) -> dict[Card, float]:
    cards = position.rules.weakest_first(hand, position.reversed)
    return _scored_gifts(Outlook(position, seat, hand, rivals), cards)


def _scored_gifts(outlook: Outlook, cards: Sequence[Card]) -> dict[Card, float]:
    weight = weights().__getitem__
    return {card: sum(map(weight, outlook.of_gift(card))) for card in cards}


def gift(position: Position, seat: int, hand: Hand, rivals: Sequence[int], count: int) -> list[Card]:
    """The cards that the hand will miss least."""
    given = []
    for owed in range(count, 0, -1):
        outlook = Outlook(position, seat, hand, rivals)
        scored = _scored_gifts(outlook, sorted(spare_cards(outlook, owed)))
        given.append(max(scored, key=scored.__getitem__))
        hand -= ONE[given[-1]]
    return given


def gifts_worth_weighing(view: SeatView, count: int) -> dict[tuple[Card, ...], float]:
    """A few ways to pay a debt of `count` cards or ranks, and their scores. Its own choice is the highest."""
    board = view.public.board
    if view.debt and view.debt.kind is Kind.NAMED:
        gifts = namings(board, view.hand, view.rivals, count)
    else:
        scored = gift_scores(board, view.seat, view.hand, view.rivals)
        spare = sorted(view.cards(), key=lambda card: -scored[card])[: count + 2]
        gifts = {
            tuple(sorted(cards)): sum(map(scored.__getitem__, cards)) for cards in combinations(spare, count)
        }
    gifts[tuple(sorted(_payment(view, count)))] = max(gifts.values()) + 1
    return gifts


def _payment(view: SeatView, count: int) -> Sequence[Card]:
    board, debt = view.public.board, view.debt
    cards: Sequence[Card]
    if debt and debt.kind is Kind.NAMED:
        scored = namings(board, view.hand, view.rivals, count)
        cards = max(scored, key=scored.__getitem__)
    else:
        cards = gift(board, view.seat, view.hand, view.rivals, count)
    return payment_without_foul(board, view.hand, debt, cards) if debt else cards


def choose(view: SeatView) -> Move:
    board = view.public.board
    if debt := view.debt:
        return view.payment(_payment(view, debt.cards))
    return move_of(pick(board, view.seat, view.hand, view.rivals, list(view.plays())))


def analyse(view: SeatView) -> list[Candidate]:
    """The learned scores, with a sure way out above them all."""
    board = view.public.board
    if debt := view.debt:
        gifts = gifts_worth_weighing(view, debt.cards)
        best, *rest = best_first(Candidate(view.payment(cards), score) for cards, score in gifts.items())
        return [best._replace(move=choose(view)), *rest]  # The same cards, in the order that it gives them.
    moves = worth_weighing(board, view.hand, list(view.plays()))
    if len(moves) == 1:
        return [Candidate(move_of(moves[0]), 0)]
    outlook = Outlook(board, view.seat, view.hand, view.rivals)
    scored = scores(outlook, moves)
    if sure := way_out(board, outlook, moves):
        scored[moves.index(sure)] = max(scored) + 1
    return best_first(map(Candidate, map(move_of, moves), scored))
