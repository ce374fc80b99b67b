"""Rules of the deal and of the match (see `engine.opening`, `engine.match` and `engine.standing`)."""

from engine.rules.rule import Group, ListOf, Rule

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
