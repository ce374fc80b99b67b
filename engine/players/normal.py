"""The `normal` player: a fast planner, whose weights `tools.train` learns by self-play."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from engine.cards import ONE, Card, Hand, cards_in
from engine.events import Kind
from engine.moves import Move, move_of
from engine.players.computer import Candidate, best_first
from engine.players.features import SURE, Outlook
from engine.players.fouls import fair_payment, fair_plays, is_foul, minds_fouls
from engine.players.learned import read_weights
from engine.players.naming import namings
from engine.plays import Play
from engine.position import Position
from engine.views import SeatView

WEIGHTS_FILE = "weights.json"
_MOST_PLAYS = 60


@cache
def weights() -> list[float]:
    return read_weights(WEIGHTS_FILE)


def worth_weighing(position: Position, hand: Hand, plays: list[Play]) -> list[Play | None]:
    """The moves among which there is a real choice; None is a pass. Going out fairly leaves none."""
    moves: list[Play | None] = []
    if careful := minds_fouls(position.rules):
        plays = list(fair_plays(position, hand, plays))
    if len(plays) > _MOST_PLAYS:
        plays = sorted(plays, key=lambda play: (play.cards != hand, play.stand_ins))[:_MOST_PLAYS]
    for play in plays:
        if play.cards != hand:
            moves.append(play)
        elif careful or not is_foul(position, play):
            return [play]
    return [*moves, None] if position.pile else moves or [plays[0]]


def way_out(position: Position, outlook: Outlook, moves: Sequence[Play | None]) -> Play | None:
    """A play that keeps the lead, and leaves only more of those and one last group."""
    if position.rules.foul and not minds_fouls(position.rules):
        return None
    sure = (play for play in moves if play and outlook.hold(play) == SURE and not outlook.flips(play))
    return next((play for play in sure if outlook.beatable_after(play) <= 1), None)


def scores(outlook: Outlook, moves: Sequence[Play | None]) -> list[float]:
    weight = weights().__getitem__
    return [sum(map(weight, outlook.of_play(move) if move else outlook.of_pass())) for move in moves]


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
    outlook, weight = Outlook(position, seat, hand, rivals), weights().__getitem__
    return {card: sum(map(weight, outlook.of_gift(card))) for card in cards_in(hand)}


def gift(position: Position, seat: int, hand: Hand, rivals: Sequence[int], count: int) -> list[Card]:
    """The cards that the hand will miss least."""
    given = []
    for _ in range(count):
        scored = gift_scores(position, seat, hand, rivals)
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
    return fair_payment(board, view.hand, debt, cards) if debt else cards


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
