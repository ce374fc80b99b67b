"""This module draws how par or a member played one of the daily deal's rounds, a position at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bot.daily.computer_replies import SEAT
from bot.daily.scores import DEALS_A_DAY
from bot.daily.views import PAR, Comparison, Rival
from bot.text.coach_reasons import move_label
from bot.text.computers import nickname
from bot.text.daily import place_name, round_name
from bot.text.locales import _
from bot.text.phrases import dotted, lines, point_count, small
from bot.text.render_options import RenderOptions
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    button,
    divider,
    labelled,
    panel,
    row,
    select,
    text,
)
from cogs.daily import ids
from cogs.table_screens.past_positions import move_as_cards, position_text
from engine.views import seat_view

HANDS = 0
"""This page shows every hand as dealt. The pages after it are the choices that the player's seat made."""
_MOST_PLAYS_SINCE = 4


class Choice(NamedTuple):
    after: int
    """This many of the round's moves came before it."""
    move: str
    own_move: str
    """This is the reader's move in the same position. It is empty once the two rounds have parted."""


def choices(view: Comparison) -> list[Choice]:
    """List the moves of the player's seat in the shown round, without forced passes.

    The computers always answer alike, so the first move that differs from the reader's is among them.
    """
    found, is_same = [], True
    for after, written in enumerate(view.steps[-1].moves):
        own = view.own_moves[after] if is_same and after < len(view.own_moves) else ""
        is_same = written == own
        is_choice = written.startswith(f"{SEAT} ") and (
            written != f"{SEAT} pass" or any(seat_view(view.steps[after], SEAT).plays())
        )
        if is_choice or (own and not is_same):
            found.append(Choice(after, _by_the_seat(written), own and _by_the_seat(own)))
    return found


def _by_the_seat(written: str) -> str:
    # Declining to complete a four is not recorded as a move, so it is shown as a pass.
    seat, _space, move = written.partition(" ")
    return move if seat == str(SEAT) else "pass"


def comparison_screen(view: Comparison, page: int | None, render: RenderOptions) -> Screen:
    """Draw one page of a comparison. With no `page`, it opens at the first difference."""
    made, whose = choices(view), view.shown.person_id
    parted = next((n for n, each in enumerate(made, 1) if each.own_move not in ("", each.move)), 0)
    page = min(max((parted or 1) if page is None else page, HANDS), len(made))
    names = [_("You"), *map(nickname, range(len(view.steps[0].position.hands) - 1))]
    name = _name(view, view.shown, render.person(view.shown.name, 0))
    places = [f"{name} **{place_name(view.place)}**"]
    if whose != view.reader_id:
        places.append(f"{_('You')} **{place_name(view.own_place)}**")
    about = small(dotted(round_name(view.number), *places))
    body: list[Component | None]
    if page == HANDS:
        body = [text(lines(about, f"### {_('The hands')}", *_hands(view, names, render)))]
    else:
        choice = made[page - 1]
        heading = _("Move {number} of {count}").format(number=page, count=len(made))
        remark = "" if parted or whose == view.reader_id else _("Every move is the same as yours.")
        body = [
            text(
                lines(
                    about,
                    f"### {_('First difference') if page == parted else heading}",
                    *_moves(view, choice, name, render),
                    small(remark),
                )
            ),
            divider(),
            text(
                lines(
                    _since(view, made[page - 2], choice, names) if page > max(parted, 1) else "",
                    position_text(seat_view(view.steps[choice.after], SEAT), names, render),
                )
            ),
        ]
    return panel(Colour.FELT, *body, *_controls(view, page, len(made), render))


def _name(view: Comparison, rival: Rival, own_name: str) -> str:
    return {PAR: _("Par"), view.reader_id: _("You")}.get(rival.person_id, own_name)


def _moves(view: Comparison, choice: Choice, name: str, render: RenderOptions) -> Iterator[str]:
    move = move_as_cards(choice.move, render)
    if view.shown.person_id != view.reader_id and choice.own_move == choice.move:
        yield _("**Both of you:** {move}").format(move=move)
        return
    wording = _("**{name}:** {move}")
    if choice.own_move not in ("", choice.move):
        yield wording.format(name=_("You"), move=move_as_cards(choice.own_move, render))
    yield wording.format(name=name, move=move)


def _since(view: Comparison, earlier: Choice, choice: Choice, names: Sequence[str]) -> str:
    """List the last few plays that the computers made between two choices."""
    moves = (written.partition(" ") for written in view.steps[-1].moves[earlier.after + 1 : choice.after])
    told = [f"{names[int(seat)]} {move_label(move)}" for seat, _space, move in moves if move != "pass"]
    recent = dotted("…" if len(told) > _MOST_PLAYS_SINCE else "", *told[-_MOST_PLAYS_SINCE:])
    return small(_("Since the last move: {moves}").format(moves=recent)) if told else ""


def _hands(view: Comparison, names: Sequence[str], render: RenderOptions) -> Iterator[str]:
    position = view.steps[0].position
    for name, hand in zip(names, position.hands, strict=True):
        yield small(name)
        yield render.cards(position.rules.weakest_first(hand))


def _controls(view: Comparison, page: int, last: int, render: RenderOptions) -> list[Component | None]:
    day, number, whose = view.day, view.number, view.shown.person_id
    menu = [
        Option(_name(view, r, render.label(r.name)), str(r.person_id), point_count(r.points), r == view.shown)
        for r in view.rivals
    ]
    others = [other for other in range(1, DEALS_A_DAY + 1) if other != number]
    to_page = partial(ids.daily_move, day, number, whose)
    steps: list[Component | None] = [
        button(_("Previous"), to_page(page - 1)) if page > 1 else None,
        button(_("Next"), to_page(page + 1), Style.BLUE) if page < last else None,
        button(_("The hands"), to_page(HANDS)),
    ]
    if page == HANDS:
        steps = [button(_("The moves"), ids.daily_line(day, number, whose), Style.BLUE)]
    return [
        row(*steps),
        *labelled(select(ids.pick_daily_line(day, number), _("Whose play"), menu)),
        row(
            *(button(round_name(other), ids.daily_line(day, other, whose)) for other in others),
            button(_("Back"), ids.daily_day(day)),
        ),
    ]
