"""This module picks the tables that the network trains at: presets, and random mixes of rules."""

from random import Random

from engine.cards import JOKER_RANK, RANK_NAMES
from engine.dealing import Deal
from engine.match import deal_cards
from engine.options import EFFECTS, PRESETS, Options, Power, choices

_MIX = "mix"
_SHARES = {
    "uecda": 50, "daifugo": 10, "president": 9, "french": 5, "american": 2, "federation": 2,
    "tycoon": 2, "classic": 2, "german": 1, "party": 1, _MIX: 16,
}  # fmt: skip
_SEATS = (3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 10, 14)
_MIXED = (
    "jokers", "jokers_wild", "suit_order", "matching", "runs", "revolution", "eight_kill", "suit_lock",
    "spade_three", "pass_locks_out", "clear_after", "unbeatable_clears", "exchange", "capital_fall", "points",
    "social", "jack_back", "five_skip", "seven_pass", "nine_reverse", "ten_discard", "twos_clear",
    "four_in_row_clears", "number_lock", "forbidden_finish", "gekokujo", "bigger_sets", "complete_four",
    "strict_lock", "going_out_clears", "rank_order",
)  # fmt: skip
_RARITIES: tuple[dict[str, object], ...] = (
    {"wild_cards": ("2",)},
    {"wild_cards": ("JS", "JH")},
    {"trumps": ("JS", "JH")},
    *[{}] * 9,
)
_FIRST_ROUNDS = 0.1


def some_table(rng: Random) -> tuple[Options, int]:
    (name,) = rng.choices(list(_SHARES), list(_SHARES.values()))
    options = _mix(rng) if name == _MIX else PRESETS[name]
    if name == "uecda":
        return options, options.max_players
    return options, rng.choice([seats for seats in _SEATS if seats <= options.max_players])


def _mix(rng: Random) -> Options:
    changes = {key: rng.choice(choices(key)) for key in rng.sample(_MIXED, rng.randint(4, 12))}
    powers = [
        Power(rank=rng.choice(RANK_NAMES[:JOKER_RANK]), count=rng.choice([0, 0, 0, 1, 2]), effect=effect)
        for effect in rng.sample(EFFECTS, rng.randint(0, 3))
    ]
    base = PRESETS[rng.choice(["president", "classic", "daifugo", "daifugo", "tycoon"])]
    return base.changed({**changes, **rng.choice(_RARITIES), "powers": powers})


def some_deal(options: Options, seats: int, rng: Random) -> Deal:
    if rng.random() < _FIRST_ROUNDS:
        return deal_cards(options, seats, rng.randrange(seats), (), rng)
    previous = tuple(range(seats) if options.reseat else rng.sample(range(seats), seats))
    return deal_cards(options, seats, previous[-1], previous, rng)
