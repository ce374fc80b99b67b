"""Rules that decide whether an answer is strong enough."""

from engine.legality import edge
from engine.plays import Play
from engine.position import Position
from engine.rules.deck import ANY_WILD
from engine.rules.rule import Group, Rule


def _skips_on_match(position: Position, play: Play) -> int:
    beaten = position.beaten
    if position.rules.options.matching != "match_skips" or beaten is None:
        return 0
    return int(play.ranks == beaten.ranks and edge(position, play, beaten) == 0)


NATURAL_BEATS_WILD = Rule(
    key="natural_beats_wild",
    group=Group.WILDS,
    needs=(ANY_WILD,),
    tie_break=lambda play, pile: bool(pile.stand_ins) - bool(play.stand_ins),
)
SUIT_ORDER = Rule(
    key="suit_order",
    group=Group.CARDS,
    suits_matter=True,
    tie_break=lambda play, pile: play.top_suit - pile.top_suit,
)
MATCHING = Rule(
    key="matching",
    group=Group.PLAYS,
    when=lambda options: options.matching != "exceed",
    allows_match=lambda position, play: True,
    skips=_skips_on_match,
)
RUN_OVERLAP = Rule(
    key="run_overlap",
    group=Group.PLAYS,
    when=lambda options: not options.run_overlap,
    needs=(("runs",),),
    reaches=lambda play, steps: not play.is_run or steps >= play.size,
)
