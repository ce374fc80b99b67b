"""A person's accuracy over time, which only they see."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.model.reviews import RECENT_REVIEWS, Accuracy, average
from bot.text.accuracy import percent, recent_accuracy
from bot.text.locales import _
from bot.text.phrases import dotted, lines, small
from bot.text.render_options import RenderOptions
from cogs.coach import ids
from cogs.core.components import MOST_OPTIONS, Colour, Option, Screen, Upload, panel, picture, select, text

CHARTED_REVIEWS = 100


def accuracy_screen(rounds: Sequence[Accuracy], chart: bytes | None, render: RenderOptions) -> Screen:
    """`rounds` are in the order of play."""
    caption = _("Accuracy in each reviewed round.")
    upload = Upload("accuracy.png", chart, caption) if chart and not render.plain else None
    earlier = rounds[-2 * RECENT_REVIEWS : -RECENT_REVIEWS]
    told = lines(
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
        text(told),
        picture(upload),
        text(lines(small(caption) if upload else "", small(_("Only you can see your accuracy.")))),
        select(ids.pick_review(), _("Open a review"), options) if options else None,
        uploads=(upload,) if upload else (),
    )
