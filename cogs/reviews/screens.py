"""This module draws the pages of a review, which are its summary and its turning points, and Accuracy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.boards.played_rounds import PlayedRound
from bot.reviews.queue import sources
from bot.reviews.reviews import RECENT_REVIEWS, Accuracy, RoundReview, average
from bot.tables.states import Source
from bot.text.boards import percent, recent_accuracy
from bot.text.coach_reasons import move_label, verdict_text
from bot.text.locales import _, ngettext
from bot.text.phrases import dotted, lines, small, tenths
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from cogs.art.charts import place_chart
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Component,
    Option,
    Screen,
    Style,
    Upload,
    button,
    divider,
    panel,
    picture,
    row,
    select,
    text,
)
from cogs.reviews import ids
from cogs.reviews.rivals import Seated, seat_names
from cogs.table_screens.past_positions import move_as_cards, position_text
from engine.coach.reviews import Review, Verdict
from engine.views import SeatView


def round_menu(match_id: int, places: Mapping[int, int], shown: int = 0) -> Component | None:
    """Build the menu of a match's rounds, given the player's place (from 0) in each.

    A long match offers only the rounds nearest to the one `shown`.
    """
    numbers = sorted(places, key=lambda number: abs(number - shown) if shown else -number)[:MOST_OPTIONS]
    options = [
        Option(
            dotted(_("Round {number}").format(number=number), _("#{place}").format(place=places[number] + 1)),
            f"{match_id} {number}",
            chosen=number == shown,
        )
        for number in sorted(numbers)
    ]
    return select(ids.pick_review(), _("Round"), options) if len(places) > 1 else None


def rounds_screen(match_id: int, places: Mapping[int, int]) -> Screen:
    wording = lines(f"### {_('Review')}", _("Which round should the coach go over?"))
    return panel(Colour.FELT, text(wording), round_menu(match_id, places))


_FINISH = "⚪"
_SLIP, _BLUNDER = 0.3, 0.7
"""A slip costs less than the first of these many places, and a blunder at least the second."""


@dataclass(frozen=True, repr=False)
class SummaryView:
    played: PlayedRound
    judged: RoundReview
    places: Mapping[int, int]
    """This holds the player's place in each of their rounds of the match."""
    chart: bytes | None


def mark(verdict: Verdict) -> str:
    return "🔴" if verdict.mistake else "🟩"


def draw_chart(played: PlayedRound, judged: RoundReview) -> bytes:
    review = judged.review
    marks = {index + 1: mark(review.verdicts[index]) for index in judged.moments}
    places = [*review.places, played.place + 1]
    return place_chart(places, len(played.record["hands"]), marks | {len(review.places): _FINISH})


def summary_screen(view: SummaryView, render: RenderOptions) -> Screen:
    played, review, moments = view.played, view.judged.review, view.judged.moments
    caption = _("Your expected place, move by move.")
    upload = Upload("review.png", view.chart, caption) if view.chart and not render.plain else None
    accuracy = review.accuracy
    heading = _("Review") if accuracy is None else _("Accuracy {percent}").format(percent=percent(accuracy))
    about = dotted(
        rules_title(played.preset, played.rules_name, render),
        _("round {number}").format(number=played.number),
    )
    finish = _("Your place: **{place}** of {count}").format(
        place=played.place + 1, count=len(played.record["hands"])
    )
    return panel(
        Colour.FELT,
        text(lines(small(about), f"## {heading}", f"{_FINISH} {finish}", *_findings(view))),
        picture(upload),
        text(lines(small(caption) if upload else "", *(_moment(review, index) for index in moments))),
        row(*(_moment_button(played, index, index == moments[0]) for index in moments)),
        round_menu(played.match_id, view.places, played.number),
        upload=upload,
    )


def _findings(view: SummaryView) -> list[str]:
    review, made_by = view.judged.review, list(sources(view.played).values())
    wording = []
    if review.accuracy is None:
        wording.append(_("No choice of yours made a difference."))
    elif not review.turning_points:
        wording.append(_("You made no clear mistake."))
    # The deal is blamed only if the player made the first move, and did not take over a computer's hand.
    if review.bad_cards and made_by[0] is Source.PLAYER:
        bad = _("The cards were bad: good play could expect only place {place}.")
        wording.append(bad.format(place=tenths(review.places[0])))
    if others := sum(source in (Source.TIMEOUT, Source.COMPUTER) for source in made_by):
        skipped = ngettext(
            "{count} move made for you is left out.", "{count} moves made for you are left out.", others
        )
        wording.append(small(skipped.format(count=others)))
    return wording


def _moment(review: Review, index: int) -> str:
    verdict = review.verdicts[index]
    if not verdict.mistake:
        wording = _("Move {number}: **{move}** was your best")
    elif verdict.cost < _SLIP:
        wording = _("Move {number}: **{move}** was a slip")
    elif verdict.cost < _BLUNDER:
        wording = _("Move {number}: **{move}** was a mistake")
    else:
        wording = _("Move {number}: **{move}** was a blunder")
    wording = wording.format(number=index + 1, move=move_label(verdict.played))
    return f"{mark(verdict)} {wording}"


def _moment_button(played: PlayedRound, index: int, is_first: bool) -> Component:
    page = ids.review_page(played.match_id, played.number, index + 1)
    return button(_("Move {number}").format(number=index + 1), page, Style.BLUE if is_first else Style.GREY)


@dataclass(frozen=True, repr=False)
class MomentView:
    played: PlayedRound
    judged: RoundReview
    index: int
    seat: SeatView
    seated: Sequence[Seated]


def moment_screen(view: MomentView, render: RenderOptions) -> Screen:
    verdict, played = view.judged.review.verdicts[view.index], view.played
    about = dotted(
        rules_title(played.preset, played.rules_name, render),
        _("Move {number} of {count}").format(number=view.index + 1, count=len(view.judged.moves)),
    )
    return panel(
        Colour.REVOLUTION if verdict.mistake else Colour.FELT,
        text(lines(small(about), _judgement(verdict, render))),
        divider(),
        text(position_text(view.seat, seat_names(view.seated, render), render)),
        _buttons(view),
    )


def _judgement(verdict: Verdict, render: RenderOptions) -> str:
    if verdict.mistake:
        kind, other = _("Turning point"), _("**Better:** {move}")
    else:
        kind, other = _("Your best move"), _("**Instead of:** {move}")
    return lines(
        f"### {mark(verdict)} {kind}",
        _("**Your move:** {move}").format(move=move_as_cards(verdict.played, render)),
        other.format(move=move_as_cards(verdict.runner_up or verdict.best, render)),
        verdict_text(verdict),
        small(_worth(verdict)),
    )


def _worth(verdict: Verdict) -> str:
    """Say what a move cost or gained. A part of a place is told as how often it makes a whole one."""
    places = verdict.cost if verdict.mistake else verdict.gain
    if places < _BLUNDER:
        lost = _("Your move costs you a place about one time in {times}.")
        won = _("Your move wins you a place about one time in {times}.")
        return (lost if verdict.mistake else won).format(times=max(round(1 / places), 2))
    count = round(places)
    lost = ngettext(
        "Your move costs you about {count} place.", "Your move costs you about {count} places.", count
    )
    won = ngettext(
        "Your move wins you about {count} place.", "Your move wins you about {count} places.", count
    )
    return (lost if verdict.mistake else won).format(count=count)


def _buttons(view: MomentView) -> Component | None:
    match_id, number = view.played.match_id, view.played.number
    later = [index for index in view.judged.moments if index > view.index]
    return row(
        button(_("Try again"), ids.try_again(match_id, number, view.index + 1), Style.BLUE),
        button(_("Back"), ids.review_page(match_id, number, 0)),
        button(_("Next"), ids.review_page(match_id, number, later[0] + 1)) if later else None,
    )


CHARTED_REVIEWS = 100


def accuracy_screen(rounds: Sequence[Accuracy], chart: bytes | None, render: RenderOptions) -> Screen:
    """Draw a player's accuracy over their reviewed rounds, which are given oldest first."""
    caption = _("Accuracy in each reviewed round.")
    upload = Upload("accuracy.png", chart, caption) if chart and not render.plain else None
    earlier = rounds[-2 * RECENT_REVIEWS : -RECENT_REVIEWS]
    wording = lines(
        f"### {_('Your accuracy')}",
        recent_accuracy(rounds),
        _("Before that: **{percent}**").format(percent=percent(average(earlier))) if earlier else "",
        _("Best round: **{percent}**").format(percent=percent(max(each.percent for each in rounds))),
    )
    options = [
        Option(
            dotted(f"{place}. {percent(each.percent)}", _("round {number}").format(number=each.number)),
            f"{each.match_id} {each.number}",
            f"{datetime.fromtimestamp(each.finished_at, UTC):%Y-%m-%d %H:%M} UTC",
        )
        for place, each in enumerate(rounds, 1)
        if each.is_kept
    ][::-1][:MOST_OPTIONS]
    return panel(
        Colour.GOLD,
        text(wording),
        picture(upload),
        text(lines(small(caption) if upload else "", small(_("Only you can see your accuracy.")))),
        select(ids.pick_review(), _("Open a review"), options) if options else None,
        upload=upload,
    )
