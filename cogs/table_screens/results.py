"""A round's result, and the end of a match."""

from collections.abc import Mapping

from bot.tables.states import Ending, Phase, Vacancy
from bot.tables.views import PlayerView, TableView
from bot.text.achievements import ACHIEVEMENT_TEXTS
from bot.text.decrees import decree_lines
from bot.text.locales import _
from bot.text.phrases import (
    countdown,
    dotted,
    lines,
    listed,
    number_text,
    point_count,
    round_count,
    signed,
    small,
)
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from bot.text.titles import badge, title
from cogs.core.components import Colour, Screen, Style, Upload, panel, picture, row, text
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import decree_button, table_button
from cogs.table_screens.status import absence, narrator_for, new_rules, pause_line, recent, round_title, tally
from engine.standing import points_by_place

_MEDALS = ("🥇", "🥈", "🥉")
_MOST_ACHIEVEMENTS = 4
_MOST_STANDINGS = 24


def medal(place: int) -> str:
    return _MEDALS[place] if place < len(_MEDALS) else f"`{place + 1}.`"


def is_scored(table: TableView) -> bool:
    return table.options.points != "none"


def round_result(table: TableView, render: RenderOptions) -> str:
    """The finishing order, with titles and running scores."""
    seats = len(table.match.order)
    points = points_by_place(table.options, seats)
    told = [f"### {dotted(round_title(table, render), _('result'))}"]
    for place, number in enumerate(table.match.order):
        player = table.player(number)
        score = (
            _("{points} (total **{total}**)").format(
                points=signed(points[place]), total=number_text(table.match.totals[number])
            )
            if is_scored(table)
            else ""
        )
        who = f"{badge(table.options, place, seats) or '▫️'} **{render.name(player)}**"
        told.append(
            dotted(
                who,
                title(table.options, place, seats, render),
                score,
                tally(player, render),
                absence(table, player),
            )
        )
    return lines(
        *told,
        _achievements(table, render),
        recent(table.round, narrator_for(table, render)) if table.round else "",
    )


def _achievements(table: TableView, render: RenderOptions) -> str:
    earned: dict[int, list[str]] = {}
    for number, key in table.awards.achievements:
        name, how = ACHIEVEMENT_TEXTS[key]
        earned.setdefault(number, []).append(_("**{name}** ({how})").format(name=_(name), how=_(how)))
    told = [
        _("🏅 {name} earns {achievements}").format(
            name=render.name(table.player(number)), achievements=listed(names)
        )
        for number, names in earned.items()
    ]
    return lines(*told[:_MOST_ACHIEVEMENTS], "🏅 …" * (len(told) > _MOST_ACHIEVEMENTS))


def next_deal_line(table: TableView) -> str:
    if table.paused or table.deadline is None:
        return pause_line(table)
    if table.decree_awaited:
        return small(
            _("The next round starts {when}, or when the decree is made.").format(
                when=countdown(table.deadline)
            )
        )
    return small(
        _("The next round starts {when}, or when everyone is ready.").format(when=countdown(table.deadline))
    )


def result_screen(table: TableView, render: RenderOptions) -> Screen:
    return panel(
        Colour.GOLD,
        text(round_result(table, render)),
        text(
            lines(
                new_rules(table, render), decree_lines(table, render, in_force=False), next_deal_line(table)
            )
        ),
        row(
            table_button(table_ids.next_round, table, Style.BLUE),
            decree_button(table),
            *(table_button(action, table) for action in (table_ids.hand, table_ids.join, table_ids.leave)),
        ),
    )


def has_result(table: TableView) -> bool:
    """Whether the latest round was played to its end."""
    return table.round_number == table.match.rounds_played > 0


def past_screen(table: TableView, render: RenderOptions) -> Screen:
    """What a finished round's message is left as, once something else has taken over."""
    return panel(Colour.QUIET, text(round_result(table, render)))


def _verdict(table: TableView, render: RenderOptions) -> str:
    match table.ending:
        case Ending.WON:
            if winner := table.winner:
                return "## 🏆 " + _("{name} wins!").format(name=render.name(winner))
            return "### " + _("The match is over, with no winner")
        case Ending.EXPIRED:
            return "### " + _("Nobody was playing, so this table closed")
        case Ending.REPLACED:
            return "### " + _("This table gave way to a new one")
        case _:
            return "### " + (_("The match was stopped") if table.round_number else _("This lobby was closed"))


def _standings(table: TableView, render: RenderOptions) -> str:
    if not table.match.rounds_played:
        return ""
    told = [
        small(
            dotted(
                rules_title(table.preset, table.rules_name, render), round_count(table.match.rounds_played)
            )
        )
    ]
    players = table.standings
    for place, (player, may_win) in enumerate(players[:_MOST_STANDINGS]):
        rating, change = table.awards.ratings.get(player.number, (None, 0))
        total = point_count(table.match.totals[player.number]) if is_scored(table) else ""
        rated = (
            ""
            if rating is None
            else _("rating {rating} ({change})").format(rating=rating, change=signed(change))
        )
        rated = rated.replace(" ", "\N{NO-BREAK SPACE}")  # On a phone it wraps as one piece.
        mark, why = (medal(place), "") if may_win else ("▫️", _why_unplaced(player))
        told.append(dotted(f"{mark} **{render.name(player)}**", total, tally(player, render), rated, why))
    best = [table.match.totals[player.number] for player, may_win in players[:2] if may_win]
    tied = is_scored(table) and len(best) == 2 and best[0] == best[1]
    return lines(
        *told,
        "…" * (len(players) > _MOST_STANDINGS),
        small(_("A tie goes to the better place in the last round.")) if tied else "",
        small(_("Ratings are all-time.")) if table.awards.ratings else "",
    )


def _why_unplaced(player: PlayerView) -> str:
    if player.removed_rival:
        return _("removed a player")
    if player.vacancy is Vacancy.REMOVED:
        return _("removed")
    return _("absent") if player.missed else ""


def charted_totals(table: TableView) -> list[Mapping[int, int]]:
    """Each player's totals round by round, in the order of the standings, if they are worth a chart."""
    totals = table.awards.totals
    if table.phase is not Phase.CLOSED or not is_scored(table) or table.match.rounds_played < 2:
        return []
    # Someone who joined for a round that was never finished has no line, and stands still.
    return [
        totals.get(player.number, {table.match.rounds_played: table.match.totals[player.number]})
        for player, _may_win in table.standings
    ]


def closing_screen(table: TableView, render: RenderOptions, chart: bytes | None = None) -> Screen:
    """The winner, the podium and what the match did to each rating."""
    caption = _("Points round by round. Each line ends in its player's place.")
    upload = Upload("scores.png", chart, caption) if chart else None
    return panel(
        Colour.GOLD if table.ending is Ending.WON else Colour.QUIET,
        text(lines(_verdict(table, render), _standings(table, render))),
        picture(upload),
        text(small(caption) if upload else ""),
        row(table_button(table_ids.rematch, table, Style.BLUE)) if table.round_number else None,
        uploads=(upload,) if upload else (),
    )
