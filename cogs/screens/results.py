"""A round's result, and the end of a match."""

from bot.tables.table import Ending, Phase, Table
from bot.tables.views import TableView
from cogs.locales import _
from cogs.screens.kit import Colour, Screen, Style, divider, panel, row, text
from cogs.screens.parts import absence, pause_line, recent, round_title, table_button, teller
from cogs.words.look import Look
from cogs.words.phrases import countdown, dotted, lines, number_text, point_count, round_count, signed, small
from cogs.words.rules import rules_title
from cogs.words.titles import badge, title
from engine.standing import points_by_place

MEDALS = ("🥇", "🥈", "🥉")


def is_scored(table: Table) -> bool:
    return table.options.points != "none"


def round_result(view: TableView, look: Look) -> str:
    """The finishing order, with titles and running scores."""
    table = view.table
    seats = len(table.match.order)
    points = points_by_place(table.options, seats)
    told = [f"### {dotted(round_title(table, look), _('result'))}"]
    for place, number in enumerate(table.match.order):
        player = table.player(number)
        score = (
            f"{signed(points[place])} → **{number_text(table.match.totals[number])}**"
            if is_scored(table)
            else ""
        )
        who = f"{badge(table.options, place, seats) or '▫️'} **{look.name(player)}**"
        told.append(dotted(who, title(table.options, place, seats, look), score, absence(player)))
    return lines(*told, recent(view.round, teller(table, look)) if view.round else "")


def next_deal_line(view: TableView) -> str:
    if view.table.paused or view.deadline is None:
        return pause_line(view)
    return small(
        _("The next round starts {when}, or when everyone is ready.").format(when=countdown(view.deadline))
    )


def result_screen(view: TableView, look: Look) -> Screen:
    table = view.table
    return panel(
        Colour.GOLD,
        text(round_result(view, look)),
        text(next_deal_line(view)),
        row(
            table_button("next_round", table, Style.BLUE),
            *(table_button(action, table) for action in ("hand", "join", "leave")),
        ),
    )


def past_screen(view: TableView, look: Look) -> Screen:
    """What a round's message is left as, once the next round has its own."""
    if view.table.phase is Phase.BETWEEN:
        return panel(Colour.QUIET, text(round_result(view, look)))
    return panel(Colour.QUIET, text(small(round_title(view.table, look))))


def _verdict(table: Table, look: Look) -> str:
    match table.ending:
        case Ending.WON:
            winner = table.player(table.match.standings()[0])
            return "## 🏆 " + _("{name} wins!").format(name=look.name(winner))
        case Ending.EXPIRED:
            return "### " + _("Nobody was playing, so this table closed")
        case Ending.REPLACED:
            return "### " + _("This table gave way to a new one")
        case _:
            return "### " + (_("The match was stopped") if table.round_number else _("This lobby was closed"))


def standings(table: Table, look: Look) -> str:
    if not table.match.rounds_played:
        return ""
    played = dotted(rules_title(table.preset, table.rules_name, look), round_count(table.match.rounds_played))
    told = [small(played)]
    for place, number in enumerate(table.match.standings()):
        medal = MEDALS[place] if place < len(MEDALS) else f"`{place + 1}.`"
        total = point_count(table.match.totals[number]) if is_scored(table) else ""
        told.append(dotted(f"{medal} **{look.name(table.player(number))}**", total))
    return lines(*told)


def closing_screen(view: TableView, look: Look, with_round: bool = True) -> Screen:
    """The winner and the standings, under the last round's result if the match ended with one."""
    table = view.table
    finished = with_round and table.round_number == table.match.rounds_played > 0
    return panel(
        Colour.GOLD if table.ending is Ending.WON else Colour.QUIET,
        *((text(round_result(view, look)), divider()) if finished else ()),
        text(lines(_verdict(table, look), standings(table, look))),
        row(table_button("rematch", table, Style.BLUE)) if table.round_number else None,
    )
