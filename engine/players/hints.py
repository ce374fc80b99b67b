"""A suggested move, with a reason that is checked and so is true."""

from enum import Enum, auto
from typing import NamedTuple

from engine.events import Kind
from engine.legality import judge
from engine.moves import Move, Verb
from engine.players import DEFAULT_LEVEL
from engine.players.fouls import leads_to_foul
from engine.players.levels import choose_at_once
from engine.players.planning import planner
from engine.plays import Play
from engine.rules.clearing import is_unbeatable
from engine.turns import make_play
from engine.views import SeatView


class Why(Enum):
    SPARE_CARDS = auto()
    NO_ANSWER = auto()
    KEEPS_GROUPS = auto()
    SAVES_CARDS = auto()
    GOES_OUT = auto()
    FINISH_NEXT = auto()
    CLEARS = auto()
    UNBEATABLE = auto()
    REVOLUTION = auto()
    LOCKS = auto()
    WEAKEST = auto()
    WHOLE_GROUP = auto()
    SHEDS = auto()
    PURGES = auto()
    AVOIDS_FOUL = auto()


class Hint(NamedTuple):
    move: Move
    why: Why
    play: Play | None = None


def hint(view: SeatView) -> Hint:
    move = choose_at_once(DEFAULT_LEVEL, view)
    if view.debt:
        return Hint(move, Why.PURGES if move.verb is Verb.NAME else Why.SPARE_CARDS)
    if move.verb is Verb.PASS:
        plays = list(view.plays())
        if plays and all(leads_to_foul(view.public.board, view.hand, play) for play in plays):
            return Hint(move, Why.AVOIDS_FOUL)
        splits = all(not _shortens_plan(view, play) for play in plays)
        return Hint(move, Why.NO_ANSWER if not plays else Why.KEEPS_GROUPS if splits else Why.SAVES_CARDS)
    play = judge(view.public.board, view.hand, move.faces)
    return Hint(move, _why(view, play), play)


def _shortens_plan(view: SeatView, play: Play) -> bool:
    plan = planner(view.public.board.rules).plan
    return len(plan(view.hand - play.cards)) < len(plan(view.hand))


def _why(view: SeatView, play: Play) -> Why:
    board, events, left = view.public.board, view.foresee(play), view.hand - play.cards
    if not left:
        return Why.GOES_OUT
    after = view.public.position_with([view.hand] * len(view.public.counts))
    make_play(after, view.seat, play)
    fired = {event.rule for event in events if event.kind is Kind.FIRED}
    if any(event.kind is Kind.CLEARED for event in events):
        finishes = not board.rules.foul and any(
            rest.cards == left for rest in board.rules.shapes.leads(left, False)
        )
        return Why.FINISH_NEXT if finishes else Why.CLEARS
    if is_unbeatable(after, after.unseen - left):
        return Why.UNBEATABLE
    if after.revolution != board.revolution:
        return Why.REVOLUTION
    if fired & {"suit_lock", "strict_lock"}:
        return Why.LOCKS
    if board.strength(play) == min(map(board.strength, view.plays())):
        return Why.WEAKEST
    return Why.WHOLE_GROUP if _shortens_plan(view, play) else Why.SHEDS
