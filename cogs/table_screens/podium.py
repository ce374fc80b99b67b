"""This module draws the end of a match: the winner, the standings and the changes in rating."""

from collections.abc import Mapping

from bot.tables.states import Ending, Phase, Unplaced
from bot.tables.views import HandView, PlayerView, TableView
from bot.text.boards import medal
from bot.text.locales import _
from bot.text.phrases import (
    columns,
    dotted,
    lines,
    point_count,
    points_unit,
    right_aligned,
    round_count,
    signed,
    small,
    spaced,
    with_units,
)
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from cogs.art.charts import line_mark
from cogs.core.components import (
    Colour,
    Component,
    Screen,
    Style,
    Upload,
    button,
    panel,
    picture,
    row,
    text,
    with_avatar,
)
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import more_if_needed, review_button, rulings_button, table_button
from cogs.table_screens.recent_moves import explain_own_place
from cogs.table_screens.results import has_result, is_scored
from cogs.table_screens.status import forfeit_count, narrator_for

_MOST_REASONS = 2
_MOST_STANDINGS = 20


def closing_screen(table: TableView, render: RenderOptions, chart: bytes | None = None) -> Screen:
    """Draw a finished match's winner, standings and changes in rating."""
    caption = _("Points round by round.")
    upload = Upload("scores.png", chart, caption) if chart else None
    played = table.match.rounds_played
    about = dotted(rules_title(table.preset, table.rules_name, render), round_count(played)) if played else ""
    # The trophy has its own line, because beside the avatar there is room only for the name.
    trophy = f"## {render.icon('🏆')}" if table.winner else ""
    return panel(
        Colour.GOLD if table.ending is Ending.WON else Colour.QUIET,
        with_avatar(lines(trophy, result_heading(table, render), small(about)), render.avatar(table.winner)),
        text(standing_lines(table, render, charted=bool(chart)) if played else ""),
        picture(upload),
        text(lines(small(caption) if upload else "", _ratings(table, render))),
        _buttons(table),
        uploads=(upload,) if upload else (),
    )


def closed_hand_screen(view: HandView, render: RenderOptions) -> Screen:
    """Draw a player's private screen after the match has ended, with the winner and their own place."""
    table = view.table
    ending = (
        explain_own_place(table.round, view.seat.seat, narrator_for(table, render))
        if table.round and view.seat and has_result(table)
        else ""
    )
    return panel(
        Colour.QUIET, text(lines(result_heading(table, render), _own_place(view), ending)), _buttons(table)
    )


def _buttons(table: TableView) -> Component | None:
    if not table.round_number:
        return row(more_if_needed(table), rulings_button(table))
    is_solo = sum(player.is_human for player, _may_win in table.standings) == 1 and not table.tournament_id
    practice = button(_("Practice"), table_ids.practice_again(table.id, table.level)) if is_solo else None
    return row(
        table_button(table_ids.rematch, table, Style.BLUE),
        review_button(table, 0),
        more_if_needed(table) or practice,
        rulings_button(table),
    )


def _own_place(view: HandView) -> str:
    table, number = view.table, view.player.number
    placed = [player.number for player, may_win in table.standings if may_win]
    if number not in placed or not table.match.rounds_played:
        return ""
    wording = _("Your place: **{place}** of {count}")
    return dotted(
        wording.format(place=placed.index(number) + 1, count=len(table.standings)),
        point_count(table.match.totals[number]) if is_scored(table) else "",
    )


def result_heading(table: TableView, render: RenderOptions) -> str:
    match table.ending:
        case Ending.WON:
            if winner := table.winner:
                return "### " + _("{name} wins!").format(name=render.name(winner))
            return "### " + _("The match is over, with no winner")
        case Ending.EXPIRED:
            return "### " + _("Nobody was playing, so this table closed")
        case Ending.REPLACED:
            return "### " + _("This table gave way to a new one")
        case _:
            return "### " + (_("The match was stopped") if table.round_number else _("This lobby was closed"))


def standing_lines(table: TableView, render: RenderOptions, charted: bool) -> str:
    shown, totals = table.standings[:_MOST_STANDINGS], table.match.totals
    scores = columns(with_units([totals[player.number] for player, _may_win in shown], points_unit))
    wording = []
    for place, (player, may_win) in enumerate(shown):
        wording += [
            spaced(
                medal(place) if may_win else "▫️",
                scores[place] if is_scored(table) else "",
                line_mark(place) if charted else "",
                f"**{render.name(player)}**",
            ),
            small(dotted(forfeit_count(player, render), "" if may_win else _why_unplaced(player))),
        ]
    best = [totals[player.number] for player, may_win in shown[:2] if may_win]
    tied = is_scored(table) and len(best) == 2 and best[0] == best[1]
    return lines(
        *wording,
        "…" if len(table.standings) > _MOST_STANDINGS else "",
        small(_("A tie goes to the better place in the last round.")) if tied else "",
        small(_("Nobody keeps score, so the last round decides."))
        if table.winner and not is_scored(table)
        else "",
    )


def _ratings(table: TableView, render: RenderOptions) -> str:
    awarded = table.awards.ratings
    rated = [player for player, _may_win in table.standings[:_MOST_STANDINGS] if player.number in awarded]
    if not rated:
        return ""
    ratings, changes = zip(*(awarded[player.number] for player in rated), strict=True)
    figures = columns(right_aligned(map(signed, changes)), right_aligned(map(str, ratings)), between=" → ")
    return lines(
        f"**{_('All-time rating')}**",
        *map(spaced, figures, map(render.name, rated)),
        *map(small, _explain_ratings(table, rated, changes)),
    )


def _explain_ratings(table: TableView, rated: list[PlayerView], changes: tuple[int, ...]) -> list[str]:
    """Explain why the changes in rating do not follow the order of the standings."""
    wording = []
    if not all(player.is_human for player, _may_win in table.standings):
        wording.append(_("Only your order among people counts. Computers do not."))
    if any(player.missed for player in rated):
        wording.append(_("A missed round is rated as last place."))
    if list(changes) != sorted(changes, reverse=True) or changes[0] < 0:
        wording.append(_("Each round is rated, and beating a higher rating earns more."))
    if changes[-1] > 0:
        wording.append(_("A rating also rises as more rounds make it surer."))
    return wording[:_MOST_REASONS]


def _why_unplaced(player: PlayerView) -> str:
    reasons = {
        Unplaced.CONCEDED: _("made a ruling, so cannot win"),
        Unplaced.REMOVED: _("removed"),
        Unplaced.ABSENT: _("absent"),
    }
    return reasons.get(player.unplaced, "") if player.unplaced else ""


def charted_totals(table: TableView) -> list[Mapping[int, int]]:
    """Return each player's totals by round, in the order of the standings, or [] if no chart is needed."""
    totals = table.awards.totals
    if table.phase is not Phase.CLOSED or not is_scored(table) or table.match.rounds_played < 2:
        return []
    # A player who finished no round is charted as one point.
    return [
        totals.get(player.number, {table.match.rounds_played: table.match.totals[player.number]})
        for player, _may_win in table.standings
    ]
