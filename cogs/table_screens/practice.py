"""This module draws what a practice table adds to the hand, and its results."""

from bot.tables.states import Ending, Policy
from bot.tables.views import HandView, TableView
from bot.text.computers import LEVEL_NAMES
from bot.text.locales import _, pgettext
from bot.text.phrases import dotted, lines, round_count, small
from bot.text.rank_jokes import result_line, result_remark
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from bot.text.titles import title
from cogs.core import shared_ids
from cogs.core.components import Colour, Component, Screen, Style, button, panel, row, text
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import review_button, table_button
from cogs.table_screens.ladder_result import ladder_result_screen
from cogs.table_screens.podium import result_heading, standing_lines
from cogs.table_screens.recent_moves import since_press
from cogs.table_screens.results import finishing_order, own_title, totals_line
from cogs.table_screens.status import colour_of, has_moved, narrator_for, new_rules, round_title, upsets
from engine.players import Level
from engine.views import SeatView

_MOST_LINES = 5


def practice_name(table: TableView) -> str:
    names = {Policy.DAILY: _("Daily deal"), Policy.LADDER: _("Ladder"), Policy.RETRY: _("Second try")}
    return names.get(table.policy, pgettext("kind of table", "Practice"))


def practice_title(table: TableView, render: RenderOptions) -> str:
    if table.policy is Policy.RETRY:
        return rules_title(table.preset, table.rules_name, render)
    return round_title(table, render)


def resume_hint(table: TableView) -> str:
    commands = {Policy.PRACTICE: "practice", Policy.DAILY: "daily"}
    wording = _("There is no clock. If this message goes, `/president {command}` brings it back.")
    return wording.format(command=commands.get(table.policy, "games"))


def above_hand(table: TableView, seat: SeatView, render: RenderOptions) -> list[Component]:
    """Draw the panel above a practice hand, which names the game and lists the moves since the last press."""
    is_start = table.round_number == 1 and not has_moved(seat.public, seat.seat)
    moves = since_press(table, narrator_for(table, render))
    older = max(len(moves) - _MOST_LINES, 0)
    wording = lines(
        _heading(table, render),
        small(dotted(*moves[:older])),
        *moves[older:],
        new_rules(table, render),
        small(resume_hint(table)) if is_start else "",
    )
    return panel(colour_of(table, Colour.FELT), text(wording)).components


def menu_button(table: TableView) -> Component | None:
    return button(_("Menu"), table_ids.practice_menu(table.id)) if table.policy.is_practice else None


def result_screen(view: HandView, render: RenderOptions, warning: Component | None) -> Screen:
    table = view.table
    return panel(
        Colour.GOLD,
        warning,
        text(_result(view, render)),
        row(table_button(table_ids.next_round, table, Style.BLUE), review_button(table, table.round_number)),
    )


def closing_screen(view: HandView, render: RenderOptions) -> Screen:
    table = view.table
    if table.policy is Policy.LADDER:
        return ladder_result_screen(
            view, render, _ending(view, render, explains=False) if table.match.over else ""
        )
    is_match = table.policy is Policy.PRACTICE or table.ending is not Ending.WON
    colour = Colour.GOLD if table.ending is Ending.WON else Colour.QUIET
    return panel(colour, text((_podium if is_match else _result)(view, render)), *_closing_buttons(view))


def _heading(table: TableView, render: RenderOptions) -> str:
    return small(dotted(practice_name(table), practice_title(table, render)))


def _podium(view: HandView, render: RenderOptions) -> str:
    table, played, over = view.table, view.table.match.rounds_played, view.table.match.over
    about = dotted(
        practice_name(table), rules_title(table.preset, table.rules_name, render), round_count(played)
    )
    return lines(
        f"## {render.icon('🏆')}" if table.winner == view.player else "",
        result_heading(table, render),
        lines(small(about), standing_lines(table, render, charted=False)) if played else "",
        small(_("Last round: {title}").format(title=_own_title(view, render))) if over and played > 1 else "",
        _ending(view, render, explains=False) if over else "",
    )


def _own_title(view: HandView, render: RenderOptions) -> str:
    order = view.table.match.order
    return title(view.table.options, order.index(view.player.number), len(order), render)


def _result(view: HandView, render: RenderOptions) -> str:
    table, order = view.table, view.table.match.order
    place, is_retry = order.index(view.player.number), table.policy is Policy.RETRY
    return lines(
        _heading(table, render),
        own_title(table, place, render),
        _against_first_try(place, table.earlier_place),
        *finishing_order(table, render),
        _ending(view, render, explains=True),
        "" if is_retry else lines(result_line(table, render), small(result_remark(table, render))),
        "" if is_retry else totals_line(table, render),
    )


def _ending(view: HandView, render: RenderOptions, *, explains: bool) -> str:
    """Describe how a practice round ended, leaving out the moves that came after its player went out.

    It explains only the newest rule. Any others are explained when they next act.
    """
    table, seat = view.table, view.seat
    if seat is None:
        return ""
    narrator = narrator_for(table, render)
    moves = since_press(table, narrator) if seat.hand else []
    last = dotted("…" if len(moves) > _MOST_LINES else "", *moves[-_MOST_LINES:])
    return lines(
        upsets(seat.public, narrator),
        small(last and _("The final moves: {moves}").format(moves=last)),
        new_rules(table, render, most=1) if last and explains else "",
    )


def _against_first_try(place: int, earlier: int | None) -> str:
    if earlier is None:
        return ""
    if place == earlier:
        return _("That is the same place as the first time.")
    wording = _("That beats the first time: place {now}, up from {then}.")
    wording = wording if place < earlier else _("The first time was better: place {now}, down from {then}.")
    return wording.format(now=place + 1, then=earlier + 1)


def _closing_buttons(view: HandView) -> list[Component | None]:
    table = view.table
    if table.policy is Policy.DAILY:
        return [row(button(_("See your result"), shared_ids.daily_result(table.id), Style.BLUE))]
    if table.ending is Ending.REPLACED:
        return [row(button(_("Practice"), shared_ids.practice(), Style.BLUE), review_button(table, 0))]
    label = _("Try again") if table.policy is Policy.RETRY else _("Rematch")
    again = button(label, table_ids.practice_again(table.id, table.level), Style.BLUE)
    daily = button(_("Daily deal"), shared_ids.daily()) if table.policy is Policy.PRACTICE else None
    return [row(again, review_button(table, 0)), row(_other_level(view), daily)]


def _other_level(view: HandView) -> Component | None:
    """Build a button that offers stronger computers to the winner, or weaker ones to the loser."""
    table, levels = view.table, list(Level)
    if table.policy is not Policy.PRACTICE or table.ending is not Ending.WON:
        return None
    step = (view.player == table.standings[0].player) - (view.player == table.standings[-1].player)
    index = levels.index(table.level) + step
    if not step or not 0 <= index < len(levels):
        return None
    label = _("Try {level} computers").format(level=_(LEVEL_NAMES[levels[index]]))
    return button(label, table_ids.practice_again(table.id, levels[index]))
