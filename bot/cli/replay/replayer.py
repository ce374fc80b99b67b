"""This module replays round records, as narration for a person or as JSON for a program."""

import json
from collections.abc import Iterable, Iterator
from random import Random
from textwrap import shorten
from typing import Any

from bot.cli.replay.record_files import Entry
from bot.text.cards import cards_label, play_label, play_name, rank_count
from bot.text.narration import Narrator, last_moves, set_aside
from bot.text.phrases import listed, signed
from bot.text.render_options import RenderOptions
from bot.text.titles import title
from engine.cards import cards_in
from engine.events import Kind
from engine.moves import Fault
from engine.players import Level
from engine.players.levels import choose
from engine.records import BadRecord, Record, RefusedMove, bad_record, replay, require_listable, summary
from engine.round import Round
from engine.scoring import points_by_place
from engine.views import seat_view

_LONGEST_QUOTE = 200
_FAULTS = {
    Fault.ROUND_OVER: "the round is over",
    Fault.NOT_YOUR_TURN: "it is not that seat's turn",
    Fault.BAD_CHOICE: "a gift, discard or naming is owed, is not owed, or has the wrong size or ranks",
    Fault.MUST_LEAD: "a leader may not pass",
    Fault.NOT_IN_HAND: "the seat does not hold those cards",
    Fault.NOT_A_COMBINATION: "the cards are neither a set nor a run",
    Fault.AMBIGUOUS: "a wild card could stand for more than one rank; write it like JK=9",
    Fault.WRONG_SHAPE: "it is not the shape of the pile",
    Fault.TOO_WEAK: "it does not beat the pile",
    Fault.LOCKED: "it breaks a lock, is not the match that is due, or lacks the opening card",
}


class Replayer:
    """A replayer goes through records one by one, and remembers whether any that it narrated had a fault."""

    def __init__(self, level: Level | None, seed: int) -> None:
        self.faulty = False
        self._level, self._seed = level, seed

    def answer(self, entries: Iterable[Entry]) -> Iterator[str]:
        for entry in entries:
            yield json.dumps(bad_record(entry.fault) if entry.fault else replay(entry.text, self._summary))

    def narrate(self, entries: Iterable[Entry]) -> Iterator[str]:
        for entry in entries:
            yield f"Record {entry.place}"
            try:
                if entry.fault:
                    raise BadRecord(entry.fault)
                record = Record.parse(entry.text)
                yield from _story(record)
                if suggestion := self._suggestion(record.round()):
                    yield f"  The {self._level} player would choose: {suggestion}"
            except BadRecord as error:
                self.faulty = True
                yield f"  Not a record: {error}"
            except RefusedMove as refused:
                self.faulty = True
                move = shorten(record.moves[refused.index], _LONGEST_QUOTE, placeholder=" …")
                yield f"  Move {refused.index} ({move}) is refused: {_FAULTS[refused.cause.fault]}."
            yield ""

    def _summary(self, round_: Round) -> dict[str, Any]:
        return summary(round_) | ({"suggestion": self._suggestion(round_)} if self._level else {})

    def _suggestion(self, round_: Round) -> str | None:
        if self._level is None or round_.position.turn is None:
            return None
        for seat in range(len(round_.position.hands)):
            require_listable(round_, seat)
        return str(choose(self._level, seat_view(round_, round_.position.turn), Random(self._seed)))


def _story(record: Record) -> Iterator[str]:
    rounds = record.rounds()
    round_ = next(rounds)
    deal = round_.deal
    narrator = Narrator(deal.options, len(deal.hands), lambda seat: f"Seat {seat}", RenderOptions())
    for seat, hand in enumerate(deal.hands):
        yield f"  {narrator.name(seat)} is dealt {cards_label(round_.position.rules.weakest_first(hand))}"
    if aside := set_aside(round_.position.rules, deal.hands):
        yield f"  Set aside: {cards_label(aside)}"
    yield from _transfers(round_, 0, narrator)
    for after in rounds:
        yield from _transfers(after, len(round_.transfers), narrator)
        events = after.events[len(round_.events) :]
        yield from (
            f"  {narrator.move(move, in_full=True)}"
            for move in last_moves(events, 1)
            if move[0].kind is not Kind.GAVE
        )
        for event in events:
            if moment := narrator.moment(event):
                yield "    " + moment.replace("**", "")
            elif event.kind is Kind.CLEARED:
                yield f"    The pile clears. {narrator.name(event.seat)} leads."
        round_ = after
    yield from _ending(round_, narrator)


def _transfers(round_: Round, start: int, narrator: Narrator) -> Iterator[str]:
    for _, giver, taker, cards in round_.transfers[start:]:
        yield f"  {narrator.name(giver)} gives {narrator.name(taker)} {cards_label(cards_in(cards))}"


def _ending(round_: Round, narrator: Narrator) -> Iterator[str]:
    position = round_.position
    if position.turn is None:
        points = points_by_place(narrator.options, narrator.seats)
        for place, seat in enumerate(position.out):
            earned = title(narrator.options, place, narrator.seats, narrator.render)
            yield f"  {place + 1}. {narrator.name(seat)}: {earned}, {signed(points[place])}"
    elif position.debts and position.debts[0].kind is Kind.NAMED:
        yield f"  {narrator.name(position.turn)} is to name {rank_count(position.debts[0].cards)}."
    elif position.debts:
        yield f"  Cards are owed by {listed(map(narrator.name, position.to_act()))}."
    elif position.pile:
        pile = f"{play_label(position.pile)} ({play_name(position.pile)})"
        yield f"  {narrator.name(position.turn)} is to answer {pile}."
    else:
        yield f"  {narrator.name(position.turn)} is to lead."
