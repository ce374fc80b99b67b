"""This module describes the moves since a player's last turn, and any round that ended meanwhile."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from bot.tables.states import Source
from bot.tables.views import HandView, RoundView, TableView
from bot.text.locales import _
from bot.text.narration import Narrator, is_upset, last_moves
from bot.text.phrases import DOT, dotted, lines, listed, small
from bot.text.titles import title
from cogs.table_screens.status import moments, narrator_for
from engine.events import Event, Kind
from engine.views import PublicView, SeatView

_MOST_MOVES = 48
_ROOM = 1200
"""One round's moves get at most this many characters, which is enough for sixteen long names."""


class Turn(NamedTuple):
    events: Sequence[Event]
    """The first event is the move, and the rest are its effects."""
    source: Source

    @property
    def seat(self) -> int:
        return self.events[0].seat

    @property
    def is_plain_pass(self) -> bool:
        kinds = {event.kind for event in self.events}
        return self.source is not Source.TIMEOUT and kinds <= {Kind.PASSED, Kind.CLEARED}


def last_turns(
    round_: PublicView, sources: Sequence[Source], count: int, back_to: int | None = None
) -> list[Turn]:
    """Return a round's latest turns, oldest first."""
    moves = last_moves(round_.events, count, back_to)
    # Sources are matched from the end, because the first ones belong to the exchange and not to turns.
    return list(map(Turn, moves, sources[len(sources) - len(moves) :]))


def describe_turns(turns: Sequence[Turn], narrator: Narrator) -> str:
    """Describe turns in one line, such as "Ben 9♠ 9♥, lock! · Cy, Dee passed"."""
    return dotted(*_describe_each(turns, narrator))


def since_press(table: TableView, narrator: Narrator) -> list[str]:
    """Describe a practice table's moves, from its player's latest move on."""
    count = min(len(table.sources) - table.moves_seen, _MOST_MOVES)
    return _describe_each(last_turns(table.round, table.sources, count), narrator) if table.round else []


def _describe_each(turns: Sequence[Turn], narrator: Narrator) -> list[str]:
    """Describe each turn, joining passes in a row. The oldest turns are dropped if there is no room."""
    wording = []
    for passes, group in groupby(turns, key=lambda turn: turn.is_plain_pass):
        if passes:
            passed = list(group)
            cleared = passed[-1].events[-1].kind is Kind.CLEARED
            names = listed(narrator.name(turn.seat) for turn in passed)
            if len(passed) == 1:
                words = _("{name} passed, pile cleared") if cleared else _("{name} passed")
            else:
                words = _("{names} passed, pile cleared") if cleared else _("{names} passed")
            wording.append(words.format(name=names, names=names))
        else:
            wording += [_describe_turn(turn, narrator) for turn in group]
    while len(wording) > 1 and len(DOT.join(wording)) > _ROOM:
        wording[:2] = [f"… {wording[1]}"]
    return wording


def missed(view: HandView, seat: SeatView, narrator: Narrator) -> str:
    """Describe what has happened since the player's last turn."""
    table = view.table
    if not table.is_slow:
        turns = last_turns(
            seat.public, table.sources, _MOST_MOVES if seat.hand else narrator.seats, seat.seat
        )
        return small(describe_turns(_since(turns, seat.seat, by_hand=False)[0], narrator))
    turns, has_moved = _since(last_turns(seat.public, table.sources, _MOST_MOVES), seat.seat, by_hand=True)
    earlier = "" if has_moved or table.previous is None else _previous_round(view, table.previous, narrator)
    if not (earlier or turns):
        return ""
    return lines(
        "**" + (_("Since your last move") if has_moved or earlier else _("So far")) + "**",
        earlier,
        earlier and _("Round {number} was dealt.").format(number=table.round_number),
        small(describe_turns(turns, narrator)),
    )


def _describe_turn(turn: Turn, narrator: Narrator) -> str:
    wording = narrator.outcome(turn.events)
    return _("⏰ {move} (time ran out)").format(move=wording) if turn.source is Source.TIMEOUT else wording


def _since(turns: Sequence[Turn], seat: int | None, by_hand: bool) -> tuple[list[Turn], bool]:
    """Return the turns after a seat's last turn, and whether it had one.

    With `by_hand`, a move that a computer or a timeout made for the seat does not count as its turn.
    """
    after = list(
        takewhile(
            lambda turn: turn.seat != seat or (by_hand and turn.source is not Source.PLAYER), turns[::-1]
        )
    )[::-1]
    if len(after) == len(turns):
        return after, False
    # The player's own move is included if it had effects.
    own = turns[-len(after) - 1]
    return [own, *after] if len(own.events) > 1 and not own.is_plain_pass else after, True


def _previous_round(view: HandView, previous: RoundView, current: Narrator) -> str:
    table, render = view.table, current.render
    numbers = [player.number for player in previous.seated]
    if view.player.number not in numbers:
        return ""
    seat, order = numbers.index(view.player.number), previous.public.board.out
    narrator = narrator_for(table, render, previous)
    turns, _had_one = _since(last_turns(previous.public, previous.sources, _MOST_MOVES), seat, by_hand=True)
    ended = _("Round {number} ended: {winner} won, and you are **{title}**.").format(
        number=table.round_number - 1,
        winner=narrator.name(order[0]),
        title=title(table.options, order.index(seat), len(order), render),
    )
    return lines(
        small(describe_turns(turns, narrator)), explain_own_place(previous.public, seat, narrator), ended
    )


def explain_own_place(round_: PublicView, seat: int, narrator: Narrator) -> str:
    """Explain why a rule such as a foul decided a seat's place, or return "" if none did."""
    if round_.counts[seat] and round_.board.turn is not None:
        return ""
    upsets = filter(is_upset, round_.events)
    return moments((event for event in upsets if event.seat == seat or event.kind is Kind.FIRED), narrator)
