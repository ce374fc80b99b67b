"""Which plays get a button of their own."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from engine.cards import rank_of
from engine.legality import plays_out_of_turn
from engine.plays import Play
from engine.views import SeatView

MOST_OFFERS = 15


def distinct(view: SeatView, plays: Iterable[Play]) -> list[Play]:
    """The plays weakest first. Where suits cannot matter, those that differ only in suit are one."""
    board = view.public.board
    rules = board.rules
    kinds: dict[Hashable, Play] = {}
    for play in plays:
        kinds.setdefault(play if rules.suits_matter else (play.ranks, play.cards & rules.singled_out), play)
    return sorted(
        kinds.values(),
        key=lambda play: (
            bool(play.cards & rules.trumps),
            board.strength(play),
            play.stand_ins,
            play.is_run,
            play.size,
        ),
    )


def offers(
    view: SeatView, most: int = MOST_OFFERS, fit: Callable[[list[Play]], bool] = lambda plays: True
) -> list[Play]:
    """Every distinct play if they fit; otherwise the most natural ones. Weakest first."""
    plays = distinct(view, view.plays())
    if len(plays) <= most and fit(plays):
        return plays
    held = Counter(map(rank_of, view.cards()))
    natural_runs = [play.cards for play in plays if play.is_run and not play.stand_ins]
    completing = plays_out_of_turn(view.public.board, view.seat, view.hand)
    seen: Counter[Hashable] = Counter()

    def awkwardness(play: Play) -> int:
        if play.cards == view.hand or play in completing:
            return -1
        if play.stand_ins:
            return 2 + play.stand_ins
        if play.is_run:
            return int(any(run != play.cards and run & play.cards == play.cards for run in natural_runs))
        seen[play.ranks] += 1
        return 0 if play.size == held[play.ranks[0]] else 1 if seen[play.ranks] == 1 else 2

    natural = sorted(plays, key=awkwardness)[:most]
    kept = set(natural)
    plays = [play for play in plays if play in kept]
    while len(plays) > 1 and not fit(plays):
        plays.remove(natural.pop())
    return plays
