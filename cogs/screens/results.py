"""A round's result, and the end of a match."""

from bot.tables import decrees
from bot.tables.table import Ending, Phase, Table
from bot.tables.views import TableView
from cogs.locales import _
from cogs.screens.kit import Colour, Screen, Style, divider, panel, row, text
from cogs.screens.parts import (
    absence,
    decree_button,
    pause_line,
    recent,
    round_title,
    table_button,
    tally,
    teller,
)
from cogs.words.decrees import decree_lines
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
            _("{points} (total **{total}**)").format(
                points=signed(points[place]), total=number_text(table.match.totals[number])
            )
            if is_scored(table)
            else ""
        )
        who = f"{badge(table.options, place, seats) or '▫️'} **{look.name(player)}**"
        told.append(
            dotted(who, title(table.options, place, seats, look), score, tally(player, look), absence(player))
        )
    return lines(*told, recent(view.round, teller(table, look)) if view.round else "")


def next_deal_line(view: TableView) -> str:
    if view.table.paused or view.deadline is None:
        return pause_line(view)
    if decrees.is_awaited(view.table):
        return small(
            _("The next round starts {when}, or when the decree is made.").format(
                when=countdown(view.deadline)
            )
        )
    return small(
        _("The next round starts {when}, or when everyone is ready.").format(when=countdown(view.deadline))
    )


def result_screen(view: TableView, look: Look) -> Screen:
    table = view.table
    return panel(
        Colour.GOLD,
        text(round_result(view, look)),
        text(lines(decree_lines(table, look, in_force=False), next_deal_line(view))),
        row(
            table_button("next_round", table, Style.BLUE),
            decree_button(table),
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
        player = table.player(number)
        told.append(dotted(f"{medal} **{look.name(player)}**", total, tally(player, look)))
    totals = sorted(table.match.totals.values(), reverse=True)
    tied = is_scored(table) and totals[0] == totals[1]
    return lines(*told, small(_("A tie goes to the better place in the last round.")) if tied else "")


def closing_screen(view: TableView, look: Look, with_round: bool = True) -> Screen:
    """The winner and the standings, above the last round's result if the match ended with one."""
    table = view.table
    finished = with_round and table.round_number == table.match.rounds_played > 0
    return panel(
        Colour.GOLD if table.ending is Ending.WON else Colour.QUIET,
        text(lines(_verdict(table, look), standings(table, look))),
        *((divider(), text(round_result(view, look))) if finished else ()),
        row(table_button("rematch", table, Style.BLUE)) if table.round_number else None,
    )
