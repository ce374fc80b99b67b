"""A position for each kind of reason."""

from engine.coach.reasons import Fact
from engine.moves import parse_move
from engine.records import Record

_RIVALS = ["4S 6S 6H 10S QS", "4D 6D 10H JH QH"]
_FOUL = {"forbidden_finish": True}
_PURGE = {"powers": [{"rank": "Q", "effect": "purge"}]}
_JOKER = {"jokers": 1}
_SHORT = {"rivals": ["4S", "4D 6D 10H JH QH"]}

# The hand | the pile | the move, then any better one | what the seat has just played. Then the rules.
EXAMPLES = {
    Fact.GOES_OUT: "9C 9D | | 9C 9D",
    Fact.SHEDS_THE_REST: ("7C 3C | | 7C", {"seven_pass": True}),
    Fact.FINISH_NEXT: "3C 2C | 5H | 2C",
    Fact.WAY_OUT: "3C 2C 2D | 5H | 2C",
    Fact.ONE_PLAY_LEFT: "3C 3D 9C | | 9C",
    Fact.SHEDS_FOUL: ("3C 5C 2C | 5H | 2C", _FOUL),
    Fact.REVOLUTION: ("9C 9D 9H 9S 3C 5C KC | | 9C 9D 9H 9S", {"revolution": "ranks"}),
    Fact.SHEDS_MORE: ("10C 3C 5C | | 10C", {"ten_discard": True}),
    Fact.WINS_LEAD_FOR: "3C 3D 7C 2C | 5H | 2C",
    Fact.CLEARS: ("8C JC KC | 5H | 8C", {"eight_kill": True}),
    Fact.UNBEATABLE: "JC KC AC AD AH 2C 2D | | AC AD AH",
    Fact.SHUTS_OUT: ("5C 5D 7C 9C | | 5C 5D", _SHORT),
    Fact.LOCKS_FOR_WINNER: ("3C 7H 9C 2H | 5H | 7H", {"suit_lock": True}),
    Fact.LOCKS: ("3C 7H 9C | 5H | 7H", {"suit_lock": True}),
    Fact.FEW_CARDS_ANSWER: "3C 7C AC 2C 2D | 5H | AC",
    Fact.FEW_RANKS_ANSWER: "3C 7C KC KD | | KC KD",
    Fact.BLOCKS: ("3C 7C JC | | JC", _SHORT),
    Fact.SKIPS: ("3C 5C JC | | 5C", {"five_skip": True}),
    Fact.OUTRANKS: "3C 7C QC AC AD | 5H | QC",
    Fact.BEATS_NOTHING: "3C 7C JC | | 3C",
    Fact.MANY_CARDS: ("7C 8C 9C 3D KD | | 7C 8C 9C", {"runs": True}),
    Fact.KEEPS_WINNER: "5C 7C 2C | | 5C",
    Fact.KEEPS_HIGHER: "5C 5D 7C KC KD | | 5C 5D",
    Fact.SPARES_GROUP: "7C 7D 9C KC | 5H | 9C",
    Fact.WEAKEST: "7C 9C KC | 5H | 7C",
    Fact.LONE_CARDS: "3C 3D 7C 9C | 5H | 9C",
    Fact.CHEAPEST: "3C 7C KC | 5H | 7C",
    Fact.ONLY_ANSWER: "3C 5C 9C | 7H | 9C",
    Fact.WHOLE_GROUP: "3C 9C 9D KC | | 9C 9D",
    Fact.PLAYS_LEFT: "3C 3D 9C 9D KC | | 9C",
    Fact.NO_ANSWER: "3C 5C | 7H | pass",
    Fact.TAKES_LEAD: ("3C 5C 9C | | pass | 5C", {"answer_own_play": True}),
    Fact.AVOIDS_FOUL: ("9C 9D 2C | 7H 7S | pass", _FOUL),
    Fact.SAVES_WILD: ("3C 5C JK | 7H | pass", _JOKER),
    Fact.KEEPS_GROUP: "3C 9C 9D | 7H | pass",
    Fact.KEEPS_GROUP_AND_CARDS: "3C 9C 9D KC | 7H | pass",
    Fact.SAVES_WINNER: "3C 5C 2C | 7H | pass",
    Fact.SAVES_STRONGEST: "3C 5C KC | 7H | pass",
    Fact.WOULD_BE_ANSWERED: "3C KC AC | 7H | pass",
    Fact.SAVES_CARDS: "3C 9C 9D KC | 7H 7S | pass",
    Fact.PURGES_STRONGER: ("3C 5C QC | | name 2 | QC", _PURGE),
    Fact.PURGES_OWN: ("3C 5C 7C QC | | name 3 | QC", _PURGE),
    Fact.PURGES_OTHERS: ("3C 5C KC QC | | name 9 | QC", _PURGE),
    Fact.FOULS: ("2C | 7H | 2C, pass", _FOUL),
    Fact.LEAVES_FOUL: ("9C 2C | 7H | 9C, 2C", _FOUL),
    Fact.LETS_OUT: ("3C 9C 9D | | 3C, 9C 9D", _SHORT),
    Fact.BAD_REVOLUTION: ("5C 5D 5H 5S KC AC | | 5C 5D 5H 5S, 5C 5D", {"revolution": "ranks"}),
    Fact.SPLITS: "3C 9C 9D JC | 7H | 9C, JC",
    Fact.SPLITS_LAST_WINNER: ("3C 9C 9D JC | 7H | 9C, JC", {"rivals": ["4S", "4D"]}),
    Fact.SPENDS_LAST_WINNER: "3C 9C 2C | 7H | 2C, 9C",
    Fact.SPENDS_WILD: ("3C 9C 2C 2D 2H JK | 7H | JK, 9C", _JOKER),
    Fact.SPENDS_WINNER: ("3C 8C 9C 2C | 7H | 2C, 9C", {"eight_kill": True}),
    Fact.OVERPAYS: "3C 9C KC | 7H | KC, 9C",
    Fact.GIVES_STRONGER: ("3C 7C 9C KC | | give KC, give 3C | 7C", {"seven_pass": True}),
    Fact.LOCKS_SELF_OUT: ("3C 7H 9C | 5H | 7H, 9C", {"suit_lock": True}),
    Fact.EASILY_ANSWERED: "3C 7C AC | 5H | 7C, pass",
    Fact.STRANDS: "3C 7C 9C | | 7C, 3C",
    Fact.LEAVES_WEAKEST: "5C 7C 9C | | 7C, 5C",
    Fact.MORE_PLAYS: (
        "3C 3D 5C 7C 10C 10D KC | | discard 3C 3D, discard 5C 7C | 10C 10D",
        {"ten_discard": True},
    ),
    Fact.LEAVES_PILE: ("3C 9C | 7H | pass, 9C", {"rivals": ["4S 6S 6H 10S", "4D"]}),
    Fact.SITS_OUT: ("3C 9C | 7H | pass, 9C", {"pass_locks_out": True}),
    Fact.MISSES_CHANCE: "3C 9C KC | 7H | pass, 9C",
    Fact.SPENDS_STRONGEST: "3C 5C KC | 7H | KC, pass",
    Fact.SPENDS_POWER: ("3C 9C KC | 7H | 3C, 9C", {"social": "playable"}),
    Fact.DISCARDS_STRONGER: ("3C 10C 9C KC | | discard KC, discard 3C | 10C", {"ten_discard": True}),
    Fact.EASIER_OUT: ("3C 7C JC | | 7C, JC", _SHORT),
    Fact.EASIER_TO_ANSWER: "3C 7C JC | 5H | 7C, JC",
    Fact.NO_FOLLOW_UP: "5C 5D 7C AC | | 5C 5D, 7C",
    Fact.LEAVES_LOOSE: "5C 5D 7C AC AD | | 5C 5D, 7C",
    Fact.SHEDS_FEWER: "5C 7C 7D AC | | 5C, 7C 7D",
}


def position_of(example):
    """The round with seat 0 to act, and the example's moves."""
    text, options = (example, {}) if isinstance(example, str) else example
    hand, pile, moves, played = (part.strip() for part in [*text.split("|"), "", ""][:4])
    options = dict(options)
    second, last = options.pop("rivals", _RIVALS)
    before = [f"2 {pile}"] if pile else [f"0 {played}"] if played else []
    before += ["1 pass", "2 pass"] if options.get("answer_own_play") else []
    record = Record(
        hands=[hand, second, f"{last} {pile}"], moves=before, options=options, leader=2 * bool(pile)
    )
    return record.round(), [parse_move(move) for move in moves.split(",") if move]
