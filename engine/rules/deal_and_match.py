"""These rules shape the deck, the deal and the match, and act in no stage of a turn.

Their options are read in `engine.sets_and_runs`, `engine.dealing`, `engine.match` and `engine.scoring`.
"""

from engine.rules.rule import Group, ListOf, Rule

ANY_WILD = ("jokers_wild", "wild_cards")

JOKERS = Rule(key="jokers", group=Group.CARDS, adds_cards=True, implied_by="jokers_wild")
RANK_ORDER = Rule(key="rank_order", group=Group.CARDS, list_of=ListOf.ALL_RANKS)
JOKERS_WILD = Rule(key="jokers_wild", group=Group.WILDS, needs=(("jokers",),))
WILD_CARDS = Rule(key="wild_cards", group=Group.WILDS, list_of=ListOf.RANKS_OR_CARDS)
WILDS_IN_QUADS = Rule(
    key="wilds_in_quads",
    group=Group.WILDS,
    when=lambda options: not options.wilds_in_quads,
    needs=(ANY_WILD,),
)
RUNS = Rule(key="runs", group=Group.PLAYS, suits_matter=True)
REMOVED_RANKS = Rule(key="removed_ranks", group=Group.CARDS, list_of=ListOf.RANKS)
EVEN_DEAL = Rule(key="even_deal", group=Group.ROUNDS)


FIRST_LEAD = Rule(key="first_lead", group=Group.ROUNDS, decreeable=False)
LATER_LEAD = Rule(key="later_lead", group=Group.ROUNDS)
EXCHANGE = Rule(key="exchange", group=Group.ROUNDS)
EXCHANGE_SIZES = Rule(key="exchange_sizes", group=Group.ROUNDS, list_of=ListOf.SIZES, needs=(("exchange",),))
OPEN_WITH_CARD = Rule(key="open_with_card", group=Group.ROUNDS)
RESEAT = Rule(key="reseat", group=Group.ROUNDS, decreeable=False)
DECREE_LIMIT = Rule(key="decree_limit", group=Group.ROUNDS, decreeable=False)
MAX_PLAYERS = Rule(key="max_players", group=Group.MATCH, decreeable=False)
POINTS = Rule(
    key="points",
    group=Group.MATCH,
    list_of=ListOf.NUMBERS,
    when=lambda options: options.points != "none",
    decreeable=False,
)
TARGET_POINTS = Rule(
    key="target_points", group=Group.MATCH, sets_length=True, needs=(("points",),), decreeable=False
)
ROUNDS = Rule(key="rounds", group=Group.MATCH, sets_length=True, decreeable=False)
TITLES = Rule(key="titles", group=Group.MATCH, list_of=ListOf.TITLES, decreeable=False)
