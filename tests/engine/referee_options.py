"""The referee's own copy of the cards, the options and the presets."""

from types import SimpleNamespace

SUITS = "CDHS"
ORDERS = {
    "two_high": "3 4 5 6 7 8 9 10 J Q K A 2",
    "ace_high": "2 3 4 5 6 7 8 9 10 J Q K A",
    "jacks_high": "A 3 4 5 6 7 8 9 10 Q K 2 J",
}
RANKS = ORDERS["two_high"].split()
DECK = [rank + suit for rank in RANKS for suit in SUITS]

# fmt: off
DEFAULTS = {
    "max_players": 16, "jokers": 0, "jokers_wild": False, "wild_cards": [], "wilds_in_quads": True,
    "natural_beats_wild": True, "rank_order": "two_high", "suit_order": False, "trumps": [],
    "matching": "exceed", "runs": False, "run_overlap": True, "revolution": "off",
    "revolution_run": 0, "eight_kill": False, "suit_lock": False, "wilds_start_lock": False,
    "spade_three": False, "pass_locks_out": False, "answer_own_play": False, "clear_after": 3,
    "unbeatable_clears": True, "first_lead": "dealer_left", "later_lead": "president",
    "reseat": True, "exchange": "off", "capital_fall": False, "points": "president",
    "target_points": 11, "rounds": 0, "titles": "president", "decree_limit": 3,
    "pass_forfeit": False, "social": "off", "jack_back": False, "five_skip": False,
    "seven_pass": False, "nine_reverse": False, "ten_discard": False, "twos_clear": False,
    "four_in_row_clears": False, "number_lock": False, "forbidden_finish": False, "gekokujo": False,
    "open_with_card": False, "removed_ranks": [], "even_deal": False, "bigger_sets": "off",
    "complete_four": False, "strict_lock": False, "going_out_clears": False, "run_effects": True,
    "exchange_sizes": [], "powers": [],
}
PRESETS = {
    "president": {},
    "daifugo": {
        "max_players": 6, "jokers": 1, "jokers_wild": True, "wilds_in_quads": False,
        "natural_beats_wild": False, "runs": True, "revolution": "ranks", "revolution_run": 4,
        "eight_kill": True, "suit_lock": True, "spade_three": True, "clear_after": 0,
        "first_lead": "diamond_three", "later_lead": "last", "reseat": False, "exchange": "weakest",
        "capital_fall": True, "points": "daifugo", "target_points": 0, "rounds": 10,
        "titles": "daifugo", "decree_limit": 0,
    },
    "party": {
        "matching": "match_skips", "four_in_row_clears": True, "pass_forfeit": True,
        "social": "playable", "points": "none", "target_points": 0, "titles": "warlords",
    },
    "tycoon": {
        "max_players": 6, "jokers": 2, "jokers_wild": True, "natural_beats_wild": False,
        "revolution": "ranks", "eight_kill": True, "spade_three": True, "pass_locks_out": True,
        "clear_after": 0, "first_lead": "diamond_three", "later_lead": "last", "reseat": False,
        "exchange": "choose", "capital_fall": True, "points": [30, 20, 10], "target_points": 0,
        "rounds": 3, "titles": "tycoon", "decree_limit": 0,
    },
    "uecda": {
        "max_players": 5, "jokers": 1, "jokers_wild": True, "natural_beats_wild": False,
        "runs": True, "run_overlap": False, "revolution": "ranks", "revolution_run": 5,
        "eight_kill": True, "suit_lock": True, "wilds_start_lock": True, "spade_three": True,
        "pass_locks_out": True, "answer_own_play": True, "clear_after": 0,
        "unbeatable_clears": False, "first_lead": "diamond_three", "later_lead": "diamond_three",
        "reseat": False, "exchange": "choose", "points": "places", "target_points": 0, "rounds": 10,
        "titles": "daifugo", "decree_limit": 0,
    },
    "classic": {"exchange": "choose", "clear_after": 0},
    "american": {
        "first_lead": "3C", "open_with_card": True, "matching": "match_skips", "four_in_row_clears": True,
        "complete_four": True, "powers": [{"rank": "2", "effect": "sweep"}], "exchange": "choose",
        "clear_after": 0,
    },
    "french": {
        "first_lead": "QH", "later_lead": "last", "matching": "match_or_pass", "twos_clear": True,
        "four_in_row_clears": True, "complete_four": True, "pass_locks_out": True,
        "powers": [{"rank": "2", "effect": "foul"}], "exchange": "choose", "clear_after": 0,
    },
    "german": {
        "max_players": 6, "removed_ranks": ["2", "3", "4", "5", "6"], "rank_order": "ace_high",
        "first_lead": "7D", "later_lead": "last", "exchange": "choose", "clear_after": 0,
    },
    "federation": {
        "max_players": 6, "jokers": 2, "jokers_wild": True, "natural_beats_wild": False,
        "even_deal": True, "runs": True, "run_effects": False, "revolution": "ranks", "eight_kill": True,
        "suit_lock": True, "spade_three": True, "pass_locks_out": True, "clear_after": 0,
        "forbidden_finish": True, "capital_fall": True, "first_lead": "3S", "later_lead": "last",
        "reseat": False, "exchange": "choose", "points": [6, 4, 2], "target_points": 0, "rounds": 4,
        "titles": "daifugo", "decree_limit": 0,
    },
    "forfeits": {
        "matching": "match_skips", "four_in_row_clears": True, "powers": [{"rank": "2", "effect": "sweep"}],
        "pass_forfeit": True, "social": "toast", "exchange": "choose", "clear_after": 0,
    },
}
# fmt: on


def options_of(record):
    preset = PRESETS[record.get("preset", "president")]
    return SimpleNamespace(**DEFAULTS | preset | record.get("options", {}))


def whole_deck(options, seats):
    cards = [card for card in DECK if card[:-1] not in options.removed_ranks]
    return (cards + ["JK"] * options.jokers) * (1 if seats <= 8 else 2)
