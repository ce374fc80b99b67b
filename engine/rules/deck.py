"""Rules that decide which cards there are and which groups of them are plays (see `engine.shapes`)."""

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
