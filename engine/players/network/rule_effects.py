"""This module works out what a rulebook does to each rank, by calling its stages.

The network is given these effects and never a rule's name, so it can play under rules that it has not seen.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.cards import JOKER_RANK, RANKS, SUITS, TWO_DECKS_FROM, by_rank, card_of, mask_of
from engine.dealing import leading_card
from engine.events import Kind
from engine.players.fouls import is_foul
from engine.players.payoffs import payoffs
from engine.plays import QUAD, Face, Play, play_of
from engine.position import Position
from engine.rulebook import Rulebook
from engine.rules.rule import Privilege, Reversal

SINGLE, PAIR, TRIPLE, BIG_SET, CLEARER, BIG_CLEARER, SWEEPER, NO_GROUP = KINDS = range(8)
"""These are the kinds of set.

A clearer clears a pile that it beats. A sweeper goes on any pile and clears it.
"""
FOULS = 0
"""This byte of `RuleEffects.powers` says whether going out on the set is a foul."""


class RuleEffects:
    """This holds the effects of one rulebook, as tables for the network's inputs.

    A step is a rank's place in the order in force, from 0 to 12. A short deck lacks the lowest steps.
    """

    def __init__(self, rules: Rulebook) -> None:
        absent = [rank for rank in RANKS if rank not in rules.shapes.order]
        self.ranks = np.array([[*absent, *order[:-1]] for order in rules.orders])
        """`ranks[reversed, step]` is the rank at that step."""
        self.steps = [[*np.argsort(ranks).tolist(), JOKER_RANK] for ranks in self.ranks]
        """`steps[reversed][rank]` is the step of that rank."""
        self.kinds = np.full((2, len(RANKS), QUAD + 1), NO_GROUP, np.uint8)
        """`kinds[reversed, step, size]` is the kind of that set."""
        self.powers = np.zeros(self.kinds.shape, np.uint64)
        """This is indexed like `kinds`. Each entry has a byte for each other thing that the set may do."""
        seats = range(rules.seats)
        board = Position(rules, [1] * rules.seats, 0, tuple(seats), rules.deck, (1 << rules.seats) - 1)
        for order, step, cards in np.ndindex(2, len(RANKS), QUAD):
            play = play_of(Face(card_of(int(self.ranks[order, step]), suit)) for suit in SUITS[: cards + 1])
            does = _effects_of_set(replace(board, reversed=bool(order), revolution=bool(order)), play)
            self.kinds[order, step, cards + 1], self.powers[order, step, cards + 1] = does

        opener = leading_card(rules.options.later_lead)
        singled_out = rules.singled_out & ~rules.shapes.wilds & ~rules.trumps
        self.special = [_ranks_in(mask) for mask in (rules.shapes.wilds, rules.trumps, singled_out)]
        """These are the wild cards, the trumps, and the other cards that play unlike their rank."""
        self.opener = _ranks_in(0 if opener is None else mask_of([opener]))
        self.runs, self.matches = rules.shapes.runs, bool(rules.allows_match or rules.tie_break)
        self.runs_overlap = not rules.reaches
        self.joker_fouls = bool(rules.foul) and is_foul(board, play_of([Face(card_of(JOKER_RANK, 0))]))
        upsets = [upset for _, first_out in rules.first_out if (upset := first_out(board, seats[-1]))]
        self.president_falls = any(upset.falls is not None for upset in upsets)
        self.last_rises = any(upset.order for upset in upsets)
        self.payoffs = np.array(payoffs(rules.options, rules.seats), np.float32)
        gone, last = np.indices((rules.seats, rules.seats))
        top = self.payoffs[np.minimum(gone + np.arange(3)[:, None, None], last)]
        stakes = (top[:-1] - top[1:]) / (self.payoffs[gone] - self.payoffs[last] + 1e-6)
        self.stakes = np.clip(stakes * 4 + 0.5, 0, 4).astype(np.uint8)
        """This says how much is at stake in the top places, for each best and worst place that is free.

        It has the share of the payoff between those two that is lost by dropping one place, and then by
        dropping another.
        """
        stages = (
            rules.locks_out, rules.owner_answers, rules.passes_clear, rules.dead_pile, rules.lock,
            rules.reverses, rules.allows_match, rules.tie_break, rules.outnumbers, rules.out_of_turn,
            rules.skips, rules.owes, rules.foul, rules.suits_matter, self.runs, rules.seats >= TWO_DECKS_FROM,
        )  # fmt: skip
        self.stages = np.array([[bool(stage)] for stage in stages])
        """This says for each stage of a turn whether any rule acts in it."""


def _effects_of_set(board: Position, play: Play) -> tuple[int, int]:
    """Return a set's kind and its other effects, for `RuleEffects.kinds` and `RuleEffects.powers`."""
    rules, answering = board.rules, replace(board, pile=play, turn=1)
    privilege = next(filter(None, (grants(answering, play) for _, grants in rules.privilege)), None)
    clears = any(clears(board, play) for _, clears in rules.clears)
    turns = [reverses(board, play) for _, reverses in rules.reverses]
    owed = [kind for _, owes in rules.owes for kind, cards in [owes(board, play)] if cards]
    powers = (
        is_foul(board, play),
        privilege is Privilege.LEAVES,
        any(skips(board, play) for _, skips in rules.skips),
        Kind.GAVE in owed or Kind.DISCARDED in owed,
        Kind.NAMED in owed,
        *(reversal in turns for reversal in Reversal),
    )
    if privilege is Privilege.SWEEPS:
        kind = SWEEPER
    elif clears:
        kind = CLEARER if play.size == 1 else BIG_CLEARER
    else:
        kind = (SINGLE, PAIR, TRIPLE, BIG_SET)[play.size - 1]
    return kind, int.from_bytes(bytes(powers), "little")


def _ranks_in(mask: int) -> list[tuple[int, np.uint8]]:
    """List each rank that a mask has cards of, with that rank's byte of the mask."""
    return [(rank, np.uint8(byte)) for rank, byte in enumerate(by_rank(mask)) if byte]


@lru_cache(maxsize=32)
def effects_of(rules: Rulebook) -> RuleEffects:
    return RuleEffects(rules)
