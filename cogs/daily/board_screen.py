"""The daily deal's boards: a day's, a week's and the solo rating."""

from collections.abc import Sequence

from bot.daily.views import BoardPage
from bot.model.daily import FIRST_RATING, PAR_RATING, DailyBoard, DailyStanding
from bot.model.daily_calendar import weekday
from bot.text.board_names import medal
from bot.text.columns import columns, points_unit, right_aligned, spaced, with_units
from bot.text.daily import day_name
from bot.text.locales import _
from bot.text.phrases import dotted, lines, small
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.components import Colour, Option, Screen, button, panel, row, select, text
from cogs.daily import ids


def standing_lines(
    board: DailyBoard, rows: Sequence[DailyStanding], render: RenderOptions, own: DailyStanding | None = None
) -> list[str]:
    unit = (lambda score: "{count}") if board is DailyBoard.RATING else points_unit
    ranks, scores = (f"{each.rank}." for each in rows), [each.score for each in rows]
    told = []
    for figure, each in zip(columns(right_aligned(ranks), with_units(scores, unit)), rows, strict=True):
        name = render.person(each.name, each.rank - 1)
        earned = medal(each.rank - 1) if each.rank <= 3 and each.score else ""
        told.append(spaced(figure, f"**{name}**" if each == own else name, earned))
    return told


def _offers(today: int) -> dict[tuple[DailyBoard, int], str]:
    monday = today - weekday(today)
    return {
        (DailyBoard.DAY, today): _("Today"),
        (DailyBoard.DAY, today - 1): _("Yesterday"),
        (DailyBoard.WEEK, monday): _("This week"),
        (DailyBoard.WEEK, monday - 7): _("Last week"),
        (DailyBoard.RATING, today): _("Solo rating"),
    }


def _about(page: BoardPage) -> str:
    match page.board:
        case DailyBoard.DAY:
            return dotted(day_name(page.day), "" if page.par is None else _("par {par}").format(par=page.par))
        case DailyBoard.WEEK:
            return _("All points from {day} to Sunday.").format(day=day_name(page.day - weekday(page.day)))
        case DailyBoard.RATING:
            told = _("It starts at {first}. Matching par takes it towards {par}.")
            return told.format(first=FIRST_RATING, par=PAR_RATING)


def board_screen(page: BoardPage, render: RenderOptions) -> Screen:
    offers, shown = _offers(page.today), (page.board, page.day)
    below = [page.own] if page.own and page.own not in page.rows else []
    told = standing_lines(page.board, [*page.rows, *below], render, page.own)
    if below:
        told.insert(-1, "⋯")
    title = dotted(_("Daily deal"), offers.get(shown, ""))
    menu = [Option(name, f"{key[0]} {key[1]}", chosen=key == shown) for key, name in offers.items()]
    return panel(
        Colour.GOLD,
        text(lines(f"### {title}", small(_about(page)), *(told or [_("Nobody is on this board.")]))),
        select(ids.pick_daily_board(), _("Board"), menu),
        row(
            button(_("Previous"), ids.daily_board(*shown, page.number - 1)) if page.number else None,
            button(_("Next"), ids.daily_board(*shown, page.number + 1)) if page.has_more else None,
            button(_("Back"), shared_ids.daily()),
        ),
    )
