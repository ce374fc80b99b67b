"""This module draws a finished daily deal with every hand shown, and how par or a member played it."""

from collections.abc import Iterator

from bot.daily.computer_replies import SEAT
from bot.daily.scores import DEALS_A_DAY
from bot.daily.views import PAR, Comparison, Rival
from bot.text.coach_reasons import move_label
from bot.text.daily import deal_name, place_name
from bot.text.locales import _
from bot.text.phrases import dotted, lines, point_count, small, unbroken
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Option,
    Screen,
    Style,
    button,
    divider,
    labelled,
    pages,
    panel,
    row,
    select,
    text,
)
from cogs.daily import ids

_LINE_ROOM = 1200
"""The list of moves gets this many characters, which is what the hands leave of a message."""


def comparison_screen(view: Comparison, render: RenderOptions) -> Screen:
    day, whose = view.day, view.shown.person_id
    name = _name(view, view.shown, render.person(view.shown.name, 0))
    menu = [
        Option(_name(view, r, render.label(r.name)), str(r.person_id), point_count(r.points), r == view.shown)
        for r in view.rivals
    ]
    deals = [
        button(deal_name(n), ids.daily_line(day, n, whose), Style.BLUE if n == view.number else Style.GREY)
        for n in range(1, DEALS_A_DAY + 1)
    ]
    piles, *more = pages(_piles(view), _LINE_ROOM)
    return panel(
        Colour.FELT,
        text(lines(f"### {deal_name(view.number)}", *_hands(view, render))),
        divider(),
        text(lines(dotted(f"**{name}**", place_name(view.place)), _difference(view))),
        text(lines(small(_("One pile a line. Your seat is in bold.")), piles, "…" if more else "")),
        *labelled(select(ids.pick_daily_line(day, view.number), _("Whose play"), menu)),
        row(*deals),
        row(
            button(_("Review"), shared_ids.review(view.table_id, view.number)),
            button(_("Back"), ids.daily_day(day)),
        ),
    )


def _name(view: Comparison, rival: Rival, own_name: str) -> str:
    return {PAR: _("Par"), view.reader_id: _("You")}.get(rival.person_id, own_name)


def _hands(view: Comparison, render: RenderOptions) -> Iterator[str]:
    position = view.steps[0].position
    for seat, hand in enumerate(position.hands):
        yield small(_("Your seat") if seat == SEAT else render.computer(seat - 1))
        yield render.cards(position.rules.weakest_first(hand))


def _own_move(written: str) -> str:
    """Return the label of a recorded move if the player's seat made it, and otherwise ""."""
    seat, _space, move = written.partition(" ")
    return move_label(move) if seat == str(SEAT) else ""


def _difference(view: Comparison) -> str:
    """Describe the first move at which the shown play differs from the reader's.

    The computers always answer alike, so that move is one by the player's seat.
    """
    if view.shown.person_id == view.reader_id:
        return ""
    for moves in zip(view.steps[-1].moves, view.own_moves, strict=False):
        if moves[0] != moves[1]:
            # Declining to complete a four is not recorded as a move, so it is shown as a pass.
            theirs, yours = (_own_move(move) or _("Pass") for move in moves)
            return _("First difference: **{theirs}**, where you chose {yours}.").format(
                theirs=theirs, yours=yours
            )
    return _("Every move is the same as yours.")


def _piles(view: Comparison) -> Iterator[str]:
    """Yield a line of moves for each pile until the player goes out, without the computers' passes."""
    pile: list[str] = []
    for after in view.steps[1:]:
        move = after.moves[-1].partition(" ")[2]
        if own := _own_move(after.moves[-1]):
            pile.append(f"**{own}**")
        elif move != "pass":
            pile.append(move_label(move))
        is_out = not after.position.hands[SEAT]
        if pile and (is_out or after.over or after.position.pile is None):
            yield " › ".join(map(unbroken, pile))
            pile = []
        if is_out:
            return
