"""This module draws the drill: a position, how its answer went, and the page for when none is due."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from bot.reviews.drill_answers import is_same_move
from bot.reviews.drills import Agenda, Answer, Drill
from bot.text.cards import cards_label, rank_label
from bot.text.coach_reasons import verdict_text
from bot.text.locales import _, ngettext
from bot.text.phrases import countdown, dotted, lines, small, spaced, unbroken
from bot.text.render_options import RenderOptions
from bot.text.rules import headline_names, rules_title
from cogs.core import shared_ids
from cogs.core.components import Colour, Component, Screen, Style, button, divider, panel, row, text, unboxed
from cogs.core.fitted_rows import fitted_rows
from cogs.reviews import ids
from cogs.reviews.drill_choices import choice_label
from cogs.table_screens.card_codes import move_code
from cogs.table_screens.past_positions import move_as_cards, position_text
from engine.cards import rank_of
from engine.moves import PASS, Move, parse_move
from engine.views import SeatView

_FEW_UNSEEN = 8
"""Up to this many unseen cards are each named. Of more, only the strongest ranks are counted."""
_MOST_RANKS = 4


def question_screen(drill: Drill, moves: Sequence[Move], agenda: Agenda, render: RenderOptions) -> Screen:
    seat = drill.view
    left = ngettext("{count} position to go", "{count} positions to go", agenda.ready)
    wording = lines(
        small(dotted(_("Drill"), left.format(count=agenda.ready))),
        small(_rules(drill, render)),
        "### " + _("Find the best move"),
        _position(seat, render),
        small(_still_out(seat)),
    )
    offered = {
        move: button(
            choice_label(move),
            ids.drill_answer(drill.id, drill.answers, move_code(move)),
            Style.GREY if move == PASS else Style.GREEN,
        )
        for move in moves
    }
    passing = offered.pop(PASS, None)
    return unboxed(
        text(wording),
        *fitted_rows(offered.values()),
        row(passing, button(_("Show me"), ids.drill_answer(drill.id, drill.answers, ""))),
    )


def _position(seat: SeatView, render: RenderOptions) -> str:
    """Describe the position. A drill keeps nobody's name, so the rivals get letters, in turn."""
    seats, direction = len(seat.counts), seat.public.board.direction
    letters = (ascii_uppercase[(other - seat.seat) * direction % seats - 1] for other in range(seats))
    return position_text(
        seat, [unbroken(_("Rival {letter}").format(letter=each)) for each in letters], render
    )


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
    onward = button(_("Next") if agenda.ready else _("Done"), ids.drill_next(), Style.BLUE)
    return panel(
        Colour.FELT if answer.is_right else Colour.REVOLUTION if answer.move else Colour.QUIET,
        text(
            lines(
                *_judgement(drill, answer, render), verdict_text(answer.lesson), small(spaced(streak, again))
            )
        ),
        divider(),
        text(_position(drill.view, render)),
        row(onward),
    )


def _judgement(drill: Drill, answer: Answer, render: RenderOptions) -> list[str]:
    """Give a heading and the moves to compare, as a review's turning point does."""

    def line(wording: str, move: str) -> str:
        return wording.format(move=move_as_cards(move, render))

    mistake = drill.verdict
    earlier = line(_("**In the round:** {move}"), mistake.played)
    better = line(_("**Better:** {move}"), mistake.best)
    if not answer.move:
        return ["### " + _("The answer"), earlier, better]
    move, yours = parse_move(answer.move), line(_("**Your move:** {move}"), answer.move)
    if not answer.is_right:
        repeated = is_same_move(drill.view, move, mistake.played)
        return ["### ❌ " + (_("The same mistake") if repeated else _("Not this time")), yours, better]
    if is_same_move(drill.view, move, mistake.best):
        return ["### ✅ " + _("The best move"), yours, earlier]
    return ["### ✅ " + _("A good move"), yours, line(_("**As good as:** {move}"), mistake.best), earlier]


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
        steps.append((new.format(count=agenda.ready), ids.drill_next()))
    if last_round:
        steps.append((_("Review your last round"), shared_ids.review(*last_round)))
    advice = "" if steps else _("Play a round, and press **Review** after it.")
    buttons: list[Component] = [
        button(label, custom_id, Style.GREY if place else Style.BLUE)
        for place, (label, custom_id) in enumerate(steps or [(_("Practice"), shared_ids.practice())])
    ]
    return panel(Colour.FELT, text(lines(f"### {heading}", state, small(advice))), *map(row, buttons))
