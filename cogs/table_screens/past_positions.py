"""This module describes a past position as one seat saw it, for the screens that go over a round."""

from collections.abc import Sequence

from bot.text.cards import card_count, rank_count, ranks_label
from bot.text.locales import _, pgettext
from bot.text.phrases import dotted, lines, small, unbroken
from bot.text.render_options import RenderOptions
from bot.text.rules import conditions
from cogs.table_screens.status import pile_player
from engine.events import Kind
from engine.moves import Verb, parse_move
from engine.plays import play_of
from engine.views import SeatView


def move_as_cards(written: str, render: RenderOptions) -> str:
    """Show a move from a record with its cards drawn as cards."""
    move = parse_move(written)
    cards = [face.card for face in move.faces]
    match move.verb:
        case Verb.PLAY:
            return render.play(play_of(move.faces))
        case Verb.PASS:
            return _("Pass")
        case Verb.GIVE:
            return _("Give {cards}").format(cards=render.cards(cards))
        case Verb.DISCARD:
            return _("Discard {cards}").format(cards=render.cards(cards))
        case Verb.NAME:
            return _("Name {ranks}").format(ranks=ranks_label(cards))


def position_text(seat: SeatView, names: Sequence[str], render: RenderOptions) -> str:
    """Describe what a seat faced, its hand and its rivals. `names` are by seat, and already escaped."""
    return lines(
        _task(seat, names, render),
        conditions(seat.public.board, render),
        "## " + render.cards(seat.cards()) if seat.hand else "",
        small(f"{render.icon('🎴')} {_rivals(seat, names)}"),
    )


def _task(seat: SeatView, names: Sequence[str], render: RenderOptions) -> str:
    board, debt = seat.public.board, seat.debt
    if debt is None:
        if board.pile is None:
            return _("You lead")
        player = pile_player(seat.public)
        wording = _("Pile: your own {cards}") if player == seat.seat else _("Pile: {cards} by {name}")
        return wording.format(cards=render.play(board.pile), name=names[player])
    if debt.kind is Kind.NAMED:
        return _("You must name {ranks}").format(ranks=rank_count(debt.cards))
    if debt.to is None:
        return pgettext("instruction", "Discard {cards}").format(cards=card_count(debt.cards))
    return _("Give {name} {cards}").format(name=names[debt.to], cards=card_count(debt.cards))


def _rivals(seat: SeatView, names: Sequence[str]) -> str:
    """List the rivals who hold cards, in the order in which they move next."""
    board, counts = seat.public.board, seat.counts
    told = []
    for step in range(1, len(counts)):
        rival = (seat.seat + step * board.direction) % len(counts)
        has_passed = (board.passed | board.locked_out) >> rival & 1
        wording = _("{name} {count} (passed)") if has_passed else "{name} {count}"
        if counts[rival]:
            told.append(unbroken(wording).format(name=names[rival], count=counts[rival]))
    return _("Cards left: {rivals}").format(rivals=dotted(*told))
