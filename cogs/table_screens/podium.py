"""This module draws the end of a match: the winner, the podium's picture, the standings and the awards."""

from itertools import pairwise

from bot.tables.states import Ending, Policy, Unplaced
from bot.tables.views import HandView, PlayerView, TableView
from bot.text.boards import medal, place_number
from bot.text.highlights import award_lines
from bot.text.locales import _
from bot.text.phrases import (
    columns,
    dotted,
    lines,
    point_count,
    points_unit,
    round_count,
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

MOST_STANDINGS = 20
_MOST_ON_PODIUM = 5
"""A podium lists this many players and the loser, so that it fits a phone. Scores has the rest."""
_STEPS = 3


def closing_screen(table: TableView, render: RenderOptions, podium: bytes | None = None) -> Screen:
    """Draw a finished match's winner, standings and awards, with the podium's picture if there is one."""
    upload = Upload("podium.png", podium, _picture_description(table)) if podium else None
    played = table.match.rounds_played
    about = dotted(rules_title(table.preset, table.rules_name, render), round_count(played)) if played else ""
    heading = lines(result_heading(table, render), small(about))
    # The trophy has its own line, because beside the avatar there is room only for the name.
    trophy = f"## {render.icon('🏆')}" if table.winner else ""
    return panel(
        Colour.GOLD if table.ending is Ending.WON else Colour.QUIET,
        text(heading) if upload else with_avatar(lines(trophy, heading), render.avatar(table.winner)),
        picture(upload),
        text(standing_lines(table, render, charted=False, most=_MOST_ON_PODIUM) if played else ""),
        text(lines(*award_lines(table, render))),
        *_buttons(table),
        upload=upload,
    )


def pictured(table: TableView) -> tuple[list[PlayerView], PlayerView | None]:
    """Return the players who stand on the podium's steps, best first, and the loser if one is shown."""
    steps = [player for player, may_win in table.standings if may_win and player != table.loser]
    return steps[:_STEPS], _swept_up(table)


def _swept_up(table: TableView) -> PlayerView | None:
    """Return the player who is handed the broom. That is the loser, unless they are not to be teased."""
    return table.loser if table.loser and table.loser.may_be_teased else None


def _picture_description(table: TableView) -> str:
    if _swept_up(table):
        return _("The winner wears the crown, and the loser holds the broom.")
    return _("The winner wears the crown.")


def closed_hand_screen(view: HandView, render: RenderOptions) -> Screen:
    """Draw a player's private screen after the match has ended, with the winner and their own place."""
    table = view.table
    ending = (
        explain_own_place(table.round, view.seat.seat, narrator_for(table, render))
        if table.round and view.seat and has_result(table)
        else ""
    )
    return panel(
        Colour.QUIET, text(lines(result_heading(table, render), _own_place(view), ending)), *_buttons(table)
    )


def _buttons(table: TableView) -> list[Component | None]:
    if not table.round_number:
        return [row(more_if_needed(table), rulings_button(table))]
    played = table.match.rounds_played > 0
    can_play_on = played and table.policy is Policy.CASUAL
    is_solo = sum(player.is_human for player, _may_win in table.standings) == 1 and not table.tournament_id
    practice = button(_("Practice"), table_ids.practice_again(table.id, table.level)) if is_solo else None
    return [
        text(small(_("**Play on** keeps your titles. **Rematch** starts afresh.")) if can_play_on else ""),
        row(
            table_button(table_ids.play_on, table, Style.BLUE) if can_play_on else None,
            table_button(table_ids.rematch, table, Style.GREY if can_play_on else Style.BLUE),
        ),
        row(
            button(_("Scores"), table_ids.match_scores(table.id)) if played else None,
            review_button(table, 0),
            more_if_needed(table) or practice,
            rulings_button(table),
        ),
    ]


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


def standing_lines(table: TableView, render: RenderOptions, charted: bool, most: int = MOST_STANDINGS) -> str:
    """List the final standings. If there are more than `most`, the loser still has a line."""
    places = [
        place for place, each in enumerate(table.standings) if place < most or each.player == table.loser
    ]
    shown, totals = [table.standings[place] for place in places], table.match.totals
    scores = columns(with_units([totals[player.number] for player, _may_win in shown], points_unit))
    wording = []
    for place, score, (player, may_win) in zip(places, scores, shown, strict=True):
        wording += [
            "…" if place > most else "",
            spaced(
                _place_mark(table, place),
                score if is_scored(table) else "",
                line_mark(place) if charted else "",
                f"**{render.name(player)}**",
            ),
            small(dotted(forfeit_count(player, render), "" if may_win else _why_unplaced(player))),
        ]
    placed = [totals[player.number] for player, may_win in shown if may_win]
    tied = is_scored(table) and any(upper == lower for upper, lower in pairwise(placed))
    return lines(
        *wording,
        "…" if places and places[-1] < len(table.standings) - 1 else "",
        small(_("The final round breaks ties.")) if tied else "",
        small(_("Nobody keeps score, so the last round decides."))
        if table.winner and not is_scored(table)
        else "",
    )


def _place_mark(table: TableView, place: int) -> str:
    """Return the broom for the loser, a medal for a top place that won points, or else the place's number."""
    player, may_win = table.standings[place]
    if player == _swept_up(table):
        return "🧹"  # The standard emoji is as wide as the medals above it.
    if not may_win:
        return "▫️"
    has_earned = player != table.loser and (table.match.totals[player.number] > 0 or not is_scored(table))
    return medal(place) if has_earned else place_number(place)


def _why_unplaced(player: PlayerView) -> str:
    reasons = {
        Unplaced.CONCEDED: _("made a ruling, so cannot win"),
        Unplaced.REMOVED: _("removed"),
        Unplaced.ABSENT: _("absent"),
    }
    return reasons.get(player.unplaced, "") if player.unplaced else ""
