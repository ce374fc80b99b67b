"""This module draws the daily deal's invitation, result, boards and public posts. None shows a card."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from bot.daily.scores import DEALS_A_DAY, FIRST_RATING, PAR_RATING, DailyBoard, DailyStanding, Entry, points
from bot.daily.views import PAR, BoardPage, Heading, Invitation, Result
from bot.servers.calendar import weekday
from bot.text.boards import medal, shared_places
from bot.text.daily import against_par, day_name, place_name, round_name, streak_text
from bot.text.locales import _, ngettext, pgettext
from bot.text.phrases import (
    columns,
    countdown,
    dotted,
    lines,
    point_count,
    points_unit,
    right_aligned,
    signed,
    small,
    spaced,
    with_units,
)
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    button,
    divider,
    panel,
    row,
    select,
    text,
)
from cogs.core.sharing import share_button
from cogs.daily import ids


def standing_lines(
    board: DailyBoard, rows: Sequence[DailyStanding], render: RenderOptions, own: DailyStanding | None = None
) -> list[str]:
    unit = (lambda score: "{count}") if board is DailyBoard.RATING else points_unit
    ranks, scores = (f"{each.rank}." for each in rows), [each.score for each in rows]
    wording = []
    for figure, each in zip(columns(right_aligned(ranks), with_units(scores, unit)), rows, strict=True):
        name = render.person(each.name, each.rank - 1)
        wording.append(spaced(figure, f"**{name}**" if each == own else name, _medal(board, each)))
    return wording


def _medal(board: DailyBoard, standing: DailyStanding) -> str:
    """Return the medal for a place in the top three. It takes a point, or a rating above the first one."""
    nothing = FIRST_RATING if board is DailyBoard.RATING else 0
    return medal(standing.rank - 1) if standing.rank <= 3 and standing.score > nothing else ""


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
            par = "" if page.par is None else _("the expert computer scored {par}").format(par=page.par)
            return dotted(day_name(page.day), par)
        case DailyBoard.WEEK:
            return _("All points from {day} to Sunday.").format(day=day_name(page.day - weekday(page.day)))
        case DailyBoard.RATING:
            wording = _("It starts at {first}. Matching the expert computer takes it towards {par}.")
            return wording.format(first=FIRST_RATING, par=PAR_RATING)


def board_screen(page: BoardPage, render: RenderOptions) -> Screen:
    offers, shown = _offers(page.today), (page.board, page.day)
    below = [page.own] if page.own and page.own not in page.rows else []
    wording = standing_lines(page.board, [*page.rows, *below], render, page.own)
    if below:
        wording.insert(-1, "⋯")
    ties = shared_places([each.rank for each in page.rows])
    title = dotted(_("Daily deal"), offers.get(shown, ""))
    menu = [Option(name, f"{key[0]} {key[1]}") for key, name in offers.items() if key != shown]
    return panel(
        Colour.GOLD,
        text(lines(f"### {title}", small(_about(page)), *(wording or [_("Nobody is on this board.")]), ties)),
        select(ids.pick_daily_board(), _("Another board"), menu),
        row(
            button(_("Previous"), ids.daily_board(*shown, page.number - 1)) if page.number else None,
            button(_("Next"), ids.daily_board(*shown, page.number + 1)) if page.has_more else None,
            button(_("Back"), shared_ids.daily()),
        ),
    )


MOST_ON_PODIUM = 5
"""The daily post names at most this many players, since many can tie for the top three ranks."""


def _title(heading: Heading, render: RenderOptions) -> str:
    about = dotted(day_name(heading.day), rules_title(heading.preset, heading.rules_name, render))
    return lines(f"### {_('Daily deal')}", small(about))


def _introduction() -> str:
    return _("Three rounds, one try. Everyone gets the same cards.")


def _play_label() -> str:
    return pgettext("the daily deal", "Play")


def _boards_button(day: int) -> Component:
    return button(_("Boards"), ids.daily_board(DailyBoard.DAY, day, 0))


def _yesterday_button(entry: Entry | None) -> Component | None:
    if entry and not entry.ended:
        return button(_("Finish yesterday's"), ids.daily_play(entry.day))
    return button(_("Yesterday"), ids.daily_day(entry.day)) if entry and entry.finished else None


def invitation_screen(view: Invitation, render: RenderOptions, notice: str = "") -> Screen:
    day, ends = view.heading.day, countdown(view.ends_at)
    if view.used_up:
        wording, onward = _("You have had today's try. New cards come {time}.").format(time=ends), ""
    elif view.deal:
        wording = _("You are on round {number} of {count}.").format(number=view.deal, count=DEALS_A_DAY)
        onward = _("Continue")
    else:
        scoring = _("A point for each computer you beat.")
        wording, onward = lines(_introduction(), small(scoring)), _play_label()
    finishers = ngettext("{count} has finished", "{count} have finished", view.finishers)
    status = dotted(
        finishers.format(count=view.finishers) if view.finishers else "",
        "" if view.used_up else _("Ends {time}").format(time=ends),
    )
    return panel(
        Colour.FELT,
        text(notice and f"⚠️ {notice}"),
        text(lines(_title(view.heading, render), wording)),
        divider(),
        text(lines(streak_text(view.streak), small(status))),
        row(
            button(onward, ids.daily_play(day), Style.BLUE) if onward else None,
            button(_("Rules"), shared_ids.daily_rules(day, 0)),
            _boards_button(day),
            _yesterday_button(view.yesterday),
        ),
    )


def _score(entry: Entry) -> str:
    par = _("par {par}").format(par=points(entry.pars, entry.seats)) if entry.pars else ""
    return dotted(f"**{point_count(points(entry.places, entry.seats))}**", par)


def _verdict(entry: Entry) -> str:
    if not entry.pars:
        return _("Par is still being worked out.")
    ahead = sum(entry.pars) - sum(entry.places)
    if ahead > 0:
        return _("You beat the expert computer!")
    return _("Par is the expert computer's score.") if ahead else _("You matched the expert computer.")


def rank_line(standing: DailyStanding | None) -> str:
    """Return a try's rank for the day, unless it scored nothing or nobody else has finished."""
    if standing is None or not standing.score or standing.among == 1:
        return ""
    wording = _("Tied for rank {rank} of {count}") if standing.is_shared else _("Rank {rank} of {count}")
    rank = wording.format(rank=standing.rank, count=standing.among)
    return f"{_medal(DailyBoard.DAY, standing) or '📊'} {rank}"


def _deals(entry: Entry) -> Iterator[str]:
    for number, (place, par) in enumerate(zip_longest(entry.places, entry.pars), 1):
        expected = "" if par is None else _("par {par}").format(par=place_name(par))
        yield dotted(f"{against_par(place, par)} {round_name(number)}", f"**{place_name(place)}**", expected)


def result_screen(result: Result, render: RenderOptions, notice: str = "") -> Screen:
    entry, day = result.entry, result.heading.day
    is_today = day == result.today.number
    rating = _("📈 Solo rating {rating} ({change})") if result.rating_change else _("📈 Solo rating {rating}")
    rating = rating.format(rating=result.rating, change=signed(result.rating_change))
    onward = _("New cards come {time}.").format(time=countdown(result.today.ends_at))
    return panel(
        Colour.GOLD,
        text(notice and f"⚠️ {notice}"),
        text(lines(_title(result.heading, render), _score(entry), small(_verdict(entry)))),
        text(lines(*_deals(entry))),
        divider(),
        text(
            lines(
                rank_line(result.standing),
                streak_text(result.streak),
                rating if result.rating and entry.pars else "",
                small(onward) if is_today else "",
            )
        ),
        row(
            share_button(ids.daily_share(day), Style.BLUE)
            if entry.pars
            else button(_("Refresh"), ids.daily_day(day), Style.BLUE),
            button(_("Review"), shared_ids.review(result.table_id, 0)) if result.table_id else None,
            button(_("Compare"), ids.daily_line(day, 1, PAR)) if result.table_id else None,
        ),
        row(
            _boards_button(day),
            _yesterday_button(result.yesterday) if is_today else button(_("Today"), shared_ids.daily()),
        ),
        row(shared_ids.ladder_button(), shared_ids.drill_button()),
    )


def shared_screen(result: Result, render: RenderOptions) -> Screen:
    entry = result.entry
    squares = "".join(map(against_par, entry.places, entry.pars))
    wording = lines(
        _title(result.heading, render),
        f"{squares} {_score(entry)}",
        rank_line(result.standing),
        streak_text(result.streak),
    )
    return panel(Colour.GOLD, text(wording), row(button(_play_label(), shared_ids.daily(), Style.BLUE)))


def post_screen(heading: Heading, top: Sequence[DailyStanding], render: RenderOptions) -> Screen:
    """Draw the daily post. `top` is yesterday's top three ranks, with one extra row if not all fit."""
    podium = standing_lines(DailyBoard.DAY, top[:MOST_ON_PODIUM], render)
    ties = shared_places([each.rank for each in top])
    more = small(_("Others tied with them.")) if len(top) > MOST_ON_PODIUM else ties
    return panel(
        Colour.FELT,
        text(lines(_title(heading, render), _introduction())),
        divider() if top else None,
        text(lines(f"**{_('Yesterday')}**", *podium, more) if top else ""),
        row(button(_play_label(), ids.daily_post(heading.day), Style.BLUE)),
    )
