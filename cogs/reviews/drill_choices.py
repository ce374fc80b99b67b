"""This module picks the moves that a drill offers, so that nothing about the buttons marks the best one.

They are all the legal moves if those fit. Otherwise the best move and the mistake are hidden among others
like them. The order is always weakest first.
"""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from random import Random

from bot.reviews.drills import Drill
from bot.text.cards import cards_label, play_label, ranks_label
from bot.text.locales import _
from cogs.core.components import button
from cogs.core.fitted_rows import fitted_rows
from cogs.table_screens.hand_buttons import distinct, offers
from engine.cards import Card, card_of, rank_of
from engine.legality import judge
from engine.moves import PASS, Move, Verb, move_of, parse_move
from engine.players.decisions import equivalence_key
from engine.plays import Face, Play, play_of
from engine.views import SeatView

_MOST_ROWS = 4
_MOST_CHOICES = 15
_ENOUGH_PAYMENTS = 8
_FEWEST_CHOICES = 4


def choice_label(move: Move) -> str:
    """Return a move's bare cards. A hand's buttons also say "go out!" or "foul", which would tell."""
    cards = [face.card for face in move.faces]
    if move.verb is Verb.PLAY:
        return play_label(play_of(move.faces))
    if move.verb is Verb.PASS:
        return _("Pass")
    return ranks_label(cards) if move.verb is Verb.NAME else cards_label(cards)


def choices(drill: Drill) -> list[Move]:
    """List the moves on offer, which are the same each time that the position is asked.

    A hand with many wild cards has thousands of plays, so call this in a thread.
    """
    view, rng = drill.view, Random(drill.id)
    weighed = [parse_move(move) for move in sorted([drill.verdict.best, drill.verdict.played])]
    if view.debt:
        return _payments(view, weighed, rng)
    return [*_plays(view, weighed, rng), *([PASS] if view.pile else [])]


def _fitting(in_order: Sequence[Move], needed: Sequence[Move], others: Sequence[Move]) -> list[Move]:
    """Keep the `needed` moves, and as many of the first `others` as fit a phone."""
    wanted = list(dict.fromkeys([*needed, *others]))[:_MOST_CHOICES]
    while True:
        kept = [move for move in in_order if move in wanted]
        rows = fitted_rows(button(choice_label(move), "") for move in kept)
        if len(rows) <= _MOST_ROWS or len(wanted) <= _FEWEST_CHOICES:
            return kept
        wanted.pop()


def _plays(view: SeatView, weighed: Sequence[Move], rng: Random) -> list[Move]:
    board, rules = view.public.board, view.public.board.rules
    own = [judge(board, view.hand, move.faces) for move in weighed if move != PASS]
    usual = distinct(view, view.plays())
    # Where suits cannot matter, the usual play of its ranks stands for a weighed one, or its suit would tell.
    needed = [
        next((play for play in usual if equivalence_key(rules, play) == equivalence_key(rules, each)), each)
        for each in own
    ]
    every = sorted(
        dict.fromkeys([*usual, *needed]),
        key=lambda play: (bool(play.cards & rules.trumps), board.strength(play), play.size, play.cards),
    )

    def like(play: Play) -> list[Play]:
        shape = play.size, play.is_run, play.stand_ins
        alike = [p for p in every if (p.size, p.is_run, p.stand_ins) == shape and p not in needed]
        return rng.sample(alike, min(len(alike), 1))

    decoys, natural = [other for play in needed for other in like(play)], offers(view)
    others = [*decoys, *rng.sample(natural, len(natural))]
    return _fitting(*([move_of(play) for play in plays] for plays in (every, needed, others)))


def _payments(view: SeatView, weighed: Sequence[Move], rng: Random) -> list[Move]:
    """Offer ways to pay a debt, drawn evenly from the weighed moves' cards and the hand's weakest."""
    verb, owed = weighed[0].verb, len(weighed[0].faces)
    held: list[Card] = view.cards()
    if verb is Verb.NAME:
        board = view.public.board
        held = [card_of(rank, 0) for rank in board.rules.shapes.order[:: -1 if board.reversed else 1]]
    pool = {face.card for move in weighed for face in move.faces}
    own_ranks = set(map(rank_of, view.cards()))
    for card in sorted(held, key=lambda card: rank_of(card) not in own_ranks):
        if comb(len(pool), owed) < _ENOUGH_PAYMENTS:
            pool.add(card)
    ways = combinations([Face(card) for card in held if card in pool], owed)
    every = list(dict.fromkeys(Move(verb, faces) for faces in ways))
    return _fitting(every, weighed, rng.sample(every, min(len(every), _ENOUGH_PAYMENTS)))
