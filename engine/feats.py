"""A feat is something notable that a seat did in a round, such as starting a revolution."""

from collections.abc import Iterator
from enum import StrEnum

from engine.events import Kind
from engine.plays import QUAD
from engine.round import Round

LONG_RUN = 5


class Feat(StrEnum):
    """These are the kinds of feat. Their values are stored: never rename one."""

    REVOLUTION = "revolution"
    COUNTER_REVOLUTION = "counter_revolution"
    SPADE_THREE = "spade_three"
    EIGHT_KILL = "eight_kill"
    LONG_RUN = "long_run"
    FELL = "fell"
    TOPPLED = "toppled"
    LAST_TO_FIRST = "last_to_first"
    NEVER_PASSED = "never_passed"
    BIG_FINISH = "big_finish"


_BY_RULE = {"revolution": Feat.REVOLUTION, "spade_three": Feat.SPADE_THREE, "eight_kill": Feat.EIGHT_KILL}


def feats(round_: Round, seat: int) -> Iterator[Feat]:
    """Yield a seat's feats in a finished round. A feat that was done twice is yielded twice."""
    won = round_.position.out[0] == seat
    revolutions, last_size, passed = 0, 0, False
    for event in round_.events:
        own = event.seat == seat
        if event.kind is Kind.FIRED and event.rule in _BY_RULE:
            if event.rule == "revolution":
                revolutions += 1
            if own:
                yield _BY_RULE[event.rule]
            if own and event.rule == "revolution" and revolutions % 2 == 0:
                yield Feat.COUNTER_REVOLUTION
        elif event.kind is Kind.DEMOTED and event.rule == "capital_fall" and (own or won):
            yield Feat.FELL if own else Feat.TOPPLED
        elif own and event.play:
            last_size = event.play.size
            if event.play.is_run and last_size >= LONG_RUN:
                yield Feat.LONG_RUN
        elif own and event.kind is Kind.WENT_OUT and last_size >= QUAD:
            yield Feat.BIG_FINISH
        if own and event.kind is Kind.PASSED:
            passed = True
    if won and round_.deal.previous[-1:] == (seat,):
        yield Feat.LAST_TO_FIRST
    if won and not passed:
        yield Feat.NEVER_PASSED
