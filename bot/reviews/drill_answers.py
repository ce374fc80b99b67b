"""This module judges an answer to a drill. Any move that is not clearly worse than the best is right."""

from dataclasses import replace
from functools import partial

from bot.reviews.drills import Answer, Drill
from bot.runtime.workers import SearchPool
from engine.coach.advice import compare
from engine.coach.judging import verdict_against
from engine.coach.reviews import Verdict
from engine.legality import judge
from engine.moves import Move, Verb, parse_move
from engine.players.decisions import equivalence_key
from engine.views import SeatView

_EFFORT = 2
"""A drill judges one move where a review judges a dozen, so it can afford more deals."""


def is_same_move(view: SeatView, move: Move, written: str) -> bool:
    """Say whether a move is the written one, or differs from it only in suits that cannot matter."""
    other, board = parse_move(written), view.public.board
    if not move.verb is other.verb is Verb.PLAY:
        return move == other
    first, second = (judge(board, view.hand, each.faces) for each in (move, other))
    return equivalence_key(board.rules, first) == equivalence_key(board.rules, second)


async def judge_answer(pool: SearchPool, drill: Drill, move: Move) -> Answer:
    """Judge a move by the review if that weighed it, and otherwise in a worker."""
    view, mistake = drill.view, drill.verdict
    if is_same_move(view, move, mistake.best):
        return Answer(str(move), is_right=True, lesson=replace(mistake, best=str(move)))
    if is_same_move(view, move, mistake.played):
        return Answer(str(move), is_right=False, lesson=replace(mistake, played=str(move)))
    return await pool.run_behind(partial(_weigh, view, mistake, move, drill.id))


def _weigh(view: SeatView, mistake: Verdict, move: Move, seed: int) -> Answer:
    verdict = verdict_against(view, move, parse_move(mistake.best), seed, _EFFORT)
    if verdict.mistake:
        return Answer(str(move), is_right=False, lesson=verdict)
    merit, flaws = compare(view, move, parse_move(mistake.played))
    return Answer(str(move), is_right=True, lesson=replace(mistake, best=str(move), merit=merit, flaws=flaws))
