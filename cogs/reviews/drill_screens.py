"""This module draws the drill: a position, how its answer went, and the page for when none is due."""

from collections import Counter
from collections.abc import Sequence

from bot.reviews.drill_answers import is_same_move
from bot.reviews.drills import Agenda, Answer, Drill
from bot.text.cards import card_count, cards_label, rank_count, rank_label
from bot.text.coach_reasons import move_label, verdict_text
from bot.text.locales import _, ngettext, pgettext
from bot.text.phrases import countdown, dotted, lines, listed, small, spaced, unbroken
from bot.text.render_options import RenderOptions
from bot.text.rules import conditions, headline_names, rules_title
from cogs.core import shared_ids
from cogs.core.components import Colour, Component, Screen, Style, button, divider, panel, row, text, unboxed
from cogs.core.shared_ids import CustomId
from cogs.reviews.drill_choices import choice_label
from cogs.table_screens.buttons import fitted_rows
from cogs.table_screens.card_codes import move_code
from cogs.table_screens.status import pile_player
from engine.cards import rank_of
from engine.events import Kind
from engine.moves import PASS, Move, parse_move
from engine.views import SeatView

_FEW_UNSEEN = 8
"""Up to this many unseen cards are each named. Of more, only the strongest ranks are counted."""
_MOST_RANKS = 4


@CustomId
def drill_next() -> None:
    """This button asks the next position that is due, or else one that is new."""


@CustomId
def drill_answer(drill_id: int, answers: int, move: str, /) -> None:
    """This button answers a position that had this many `answers` before. With no move it gives up."""


def question_screen(drill: Drill, moves: Sequence[Move], agenda: Agenda, render: RenderOptions) -> Screen:
    seat = drill.view
    left = ngettext("{count} position to go", "{count} positions to go", agenda.ready)
    wording = lines(
        small(dotted(_("Drill"), left.format(count=agenda.ready))),
        small(_rules(drill, render)),
        f"### {_task(seat)}",
        _position(seat, render),
        small(_still_out(seat)),
    )
    offered = {
        move: button(
            choice_label(move),
            drill_answer(drill.id, drill.answers, move_code(move)),
            Style.GREY if move == PASS else Style.GREEN,
        )
        for move in moves
    }
    passing = offered.pop(PASS, None)
    return unboxed(
        text(wording),
        *(row(*fitting) for fitting in fitted_rows(offered.values())),
        row(passing, button(_("Show me"), drill_answer(drill.id, drill.answers, ""))),
    )


def _task(seat: SeatView) -> str:
    debt = seat.debt
    if debt is None:
        return _("Find the best move") if seat.pile else _("Find the best lead")
    if debt.kind is Kind.NAMED:
        return _("Name {ranks} for all to discard").format(ranks=rank_count(debt.cards))
    wording = pgettext("instruction", "Discard {cards}") if debt.to is None else _("Give away {cards}")
    return wording.format(cards=card_count(debt.cards))


def _position(seat: SeatView, render: RenderOptions) -> str:
    board = seat.public.board
    pile = _("Pile: {cards}").format(cards=render.play(board.pile)) if board.pile else ""
    return lines(
        dotted(pile, conditions(board, render)), "## " + render.cards(seat.cards()), small(_rivals(seat))
    )


def _rivals(seat: SeatView) -> str:
    """Say how many cards each rival holds, in turn, and mark who played the pile, sits out or gets a gift."""
    board, counts = seat.public.board, seat.counts
    notes = {other: _("{count} (passed)") for other in range(len(counts)) if board.locked_out >> other & 1}
    if board.pile:
        notes[pile_player(seat.public)] = _("{count} (played the pile)")
    if seat.debt and seat.debt.to is not None:
        notes[seat.debt.to] = _("{count} (gets yours)")
    in_turn = ((seat.seat + step * board.direction) % len(counts) for step in range(1, len(counts)))
    held = (notes.get(other, "{count}").format(count=counts[other]) for other in in_turn if counts[other])
    return _("Rivals hold, in turn: {counts}").format(counts=listed(map(unbroken, held)))


def _still_out(seat: SeatView) -> str:
    """Name the cards not yet seen. The player could count them at the time, but cannot days later."""
    board = seat.public.board
    unseen = board.rules.weakest_first(seat.unseen, board.reversed)[::-1]
    if len(unseen) <= _FEW_UNSEEN:
        return _("Still out: {cards}").format(cards=cards_label(unseen))
    ranks = list(Counter(map(rank_of, unseen)).items())[:_MOST_RANKS]
    strongest = dotted(*(unbroken(spaced(*[rank_label(rank)] * count)) for rank, count in ranks))
    return _("Best still out: {cards}").format(cards=strongest)


def _rules(drill: Drill, render: RenderOptions) -> str:
    title = rules_title(drill.preset, drill.rules_name, render)
    unusual = headline_names(drill.view.options, render)
    return _("{rule}: {sentence}").format(rule=title, sentence=unusual) if unusual else title


def answer_screen(drill: Drill, answer: Answer, agenda: Agenda, render: RenderOptions) -> Screen:
    again = _("It comes back {when}.").format(when=countdown(drill.due_at))
    streak = ngettext("Right {count} time in a row.", "Right {count} times in a row.", drill.streak)
    streak = streak.format(count=drill.streak) if drill.streak > 1 else ""
    onward = button(_("Next") if agenda.ready else _("Done"), drill_next(), Style.BLUE)
    return panel(
        Colour.FELT if answer.is_right else Colour.REVOLUTION if answer.move else Colour.QUIET,
        text(_position(drill.view, render)),
        divider(),
        text(lines(*_judgement(drill, answer), verdict_text(answer.lesson), small(spaced(streak, again)))),
        row(onward),
    )


def _judgement(drill: Drill, answer: Answer) -> list[str]:
    """Give a heading and the moves to compare."""
    mistake = drill.verdict
    best = move_label(mistake.best)
    earlier = _("In the round, you chose **{move}**.").format(move=move_label(mistake.played))
    if not answer.move:
        return ["### " + _("Best: {move}").format(move=best), earlier]
    move, own = parse_move(answer.move), move_label(answer.move)
    if not answer.is_right:
        repeated = is_same_move(drill.view, move, mistake.played)
        yours = _("Your move, again: **{move}**") if repeated else _("Your move: **{move}**")
        better = _("Better: **{move}**").format(move=best)
        return ["### ❌ " + _("Not this time"), better, yours.format(move=own)]
    is_best = is_same_move(drill.view, move, mistake.best)
    also = "" if is_best else _("That is about as good as **{move}**.").format(move=best)
    return ["### ✅ " + _("Right: {move}").format(move=own), also, earlier]


def rest_screen(agenda: Agenda, last_round: tuple[int, int] | None, render: RenderOptions) -> Screen:
    """Draw the drill when nothing is due. `last_round` is the player's last, if it has no review yet."""
    if agenda.next_at is None:
        heading = _("Nothing to drill yet")
        state = _("The mistakes that your reviews find are asked here again, until you get them right.")
    else:
        heading = _("Nothing is due")
        state = _("Your next position comes {when}.").format(when=countdown(agenda.next_at))
    steps = []
    if agenda.ready:
        new = ngettext("Try {count} new one now", "Try {count} new ones now", agenda.ready)
        steps.append((new.format(count=agenda.ready), drill_next()))
    if last_round:
        steps.append((_("Review your last round"), shared_ids.review(*last_round)))
    advice = "" if steps else _("Play a round, and press **Review** after it.")
    buttons: list[Component] = [
        button(label, custom_id, Style.GREY if place else Style.BLUE)
        for place, (label, custom_id) in enumerate(steps or [(_("Practice"), shared_ids.practice())])
    ]
    return panel(Colour.FELT, text(lines(f"### {heading}", state, small(advice))), *map(row, buttons))
