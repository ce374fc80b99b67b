"""What a rulebook does to each rank, found by asking its stages. The network never sees a rule's name."""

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
"""A clearer clears the pile if it beats it. A sweeper goes on anything, and clears it."""
FOULS = 0
"""Which byte of `RuleEffects.powers` counts forbidden finishes."""


class RuleEffects:
    """A step is a rank's place in the order in force, from 0 to 12. A short deck lacks the lowest steps."""

    def __init__(self, rules: Rulebook) -> None:
        absent = [rank for rank in RANKS if rank not in rules.shapes.order]
        self.ranks = np.array([[*absent, *order[:-1]] for order in rules.orders])
        """By order and step."""
        self.steps = [[*np.argsort(ranks).tolist(), JOKER_RANK] for ranks in self.ranks]
        """By order and rank."""
        self.kinds = np.full((2, len(RANKS), QUAD + 1), NO_GROUP, np.uint8)
        """By order, step and number of cards."""
        self.powers = np.zeros(self.kinds.shape, np.uint64)
        """Indexed like `kinds`, a byte for each other thing that the set does."""
        seats = range(rules.seats)
        board = Position(rules, [1] * rules.seats, 0, tuple(seats), rules.deck, (1 << rules.seats) - 1)
        for order, step, cards in np.ndindex(2, len(RANKS), QUAD):
            play = play_of(Face(card_of(int(self.ranks[order, step]), suit)) for suit in SUITS[: cards + 1])
            does = _asked(replace(board, reversed=bool(order), revolution=bool(order)), play)
            self.kinds[order, step, cards + 1], self.powers[order, step, cards + 1] = does

        opener = leading_card(rules.options.later_lead)
        singled_out = rules.singled_out & ~rules.shapes.wilds & ~rules.trumps
        self.special = [_ranks_in(mask) for mask in (rules.shapes.wilds, rules.trumps, singled_out)]
        """The wilds, the trumps, and other cards that play unlike their rank."""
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
        """By the best and worst free places: how much of their gap lies in each of its top two steps."""
        stages = (
            rules.locks_out, rules.encore, rules.passes_clear, rules.dead_pile, rules.lock, rules.reverses,
            rules.allows_match, rules.tie_break, rules.outnumbers, rules.out_of_turn, rules.skips, rules.owes,
            rules.foul, rules.suits_matter, self.runs, rules.seats >= TWO_DECKS_FROM,
        )  # fmt: skip
        self.stages = np.array([[bool(stage)] for stage in stages])
        """Which stages of a turn any rule acts in."""


def _asked(board: Position, play: Play) -> tuple[int, int]:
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
    kind = (
        SWEEPER if privilege is Privilege.SWEEPS else CLEARER + (play.size > 1) if clears else play.size - 1
    )
    return kind, int.from_bytes(bytes(powers), "little")


def _ranks_in(mask: int) -> list[tuple[int, np.uint8]]:
    """Each rank that a mask has cards of, with its byte of the mask."""
    return [(rank, np.uint8(byte)) for rank, byte in enumerate(by_rank(mask)) if byte]


@lru_cache(maxsize=32)
def effects_of(rules: Rulebook) -> RuleEffects:
    return RuleEffects(rules)
