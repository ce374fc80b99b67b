"""A practice table's one message: what it adds to the hand, and its results."""

from bot.tables.policy import Policy
from bot.tables.states import Ending
from bot.tables.views import HandView, TableView
from bot.text.computers import LEVEL_NAMES
from bot.text.locales import _, pgettext
from bot.text.phrases import dotted, lines, round_count, small
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from bot.text.titles import badge, title
from cogs.core import shared_ids
from cogs.core.components import Colour, Component, Screen, Style, beside, button, panel, row, text
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import review_button, table_button
from cogs.table_screens.catching_up import recap
from cogs.table_screens.podium import standing_lines, verdict
from cogs.table_screens.results import finishing_order, has_result, is_scored
from cogs.table_screens.status import has_moved, narrator_for, new_rules, round_title, upsets
from engine.players import Level
from engine.views import SeatView

_MOST_LINES = 6


def practice_name(table: TableView) -> str:
    names = {Policy.DAILY: _("Daily deal"), Policy.RETRY: _("Second try")}
    return names.get(table.policy, pgettext("kind of table", "Practice"))


def practice_title(table: TableView, render: RenderOptions) -> str:
    if table.policy is Policy.RETRY:
        return rules_title(table.preset, table.rules_name, render)
    return round_title(table, render)


def way_back(table: TableView) -> str:
    commands = {Policy.PRACTICE: "practice", Policy.DAILY: "daily"}
    told = _("There is no clock. If this message goes, `/president {command}` brings it back.")
    return told.format(command=commands.get(table.policy, "games"))


def above_hand(table: TableView, render: RenderOptions) -> list[Component | None]:
    """What a channel's table would show: which game this is, and the moves since the last press."""
    name = lines(f"**{practice_name(table)}**", small(practice_title(table, render)))
    return [
        beside(name, button(_("Menu"), table_ids.practice_menu(table.id))),
        text(recap(table, narrator_for(table, render), _MOST_LINES)),
    ]


def under_hand(table: TableView, seat: SeatView, render: RenderOptions) -> str:
    """The rules that acted for the first time since the last press, and at the start how to come back."""
    is_start = table.round_number == 1 and not has_moved(seat.public, seat.seat)
    fresh = new_rules(table, render, moves=len(table.sources) - table.moves_seen)
    return lines(fresh, small(way_back(table)) if is_start else "")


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
    if table.policy is Policy.PRACTICE or table.ending is not Ending.WON:
        played = table.match.rounds_played
        about = dotted(rules_title(table.preset, table.rules_name, render), round_count(played))
        told = lines(
            _ending(table, render) if has_result(table) and table.match.over else "",
            verdict(table, render),
            lines(small(about), standing_lines(table, render, charted=False)) if played else "",
        )
    else:
        told = _result(view, render)
    colour = Colour.GOLD if table.ending is Ending.WON else Colour.QUIET
    return panel(colour, text(told), *_ways_on(view))


def _result(view: HandView, render: RenderOptions) -> str:
    table, order = view.table, view.table.match.order
    place, is_retry = order.index(view.player.number), table.policy is Policy.RETRY
    told = _("You are {title}").format(title=title(table.options, place, len(order), render))
    return lines(
        small(dotted(practice_name(table), practice_title(table, render))),
        _ending(table, render),
        f"### {render.icon(badge(table.options, place, len(order)))} {told}",
        _against_first_try(place, table.earlier_place),
        *finishing_order(table, render, scored=is_scored(table) and not is_retry),
    )


def _ending(table: TableView, render: RenderOptions) -> str:
    """How the round ended. Once its player is out, the computers' last moves are of no interest."""
    if table.round is None:
        return ""
    narrator = narrator_for(table, render)
    own = next(seat for seat in range(narrator.seats) if table.at_seat(seat).is_human)
    moves = recap(table, narrator, _MOST_LINES // 2) if table.round.counts[own] else ""
    return lines(moves, upsets(table.round, narrator))


def _against_first_try(place: int, earlier: int | None) -> str:
    if earlier is None:
        return ""
    if place == earlier:
        return _("That is the same place as the first time.")
    told = _("That beats the first time: place {now}, up from {then}.")
    told = told if place < earlier else _("The first time was better: place {now}, down from {then}.")
    return told.format(now=place + 1, then=earlier + 1)


def _ways_on(view: HandView) -> list[Component | None]:
    table = view.table
    if table.policy is Policy.DAILY:
        return [row(button(_("See your result"), shared_ids.daily_result(table.id), Style.BLUE))]
    if table.ending is Ending.REPLACED:
        return [row(button(_("Practice"), shared_ids.practice(), Style.BLUE), review_button(table, 0))]
    label = _("Try again") if table.policy is Policy.RETRY else _("Rematch")
    again = button(label, table_ids.practice_again(table.id, table.level), Style.BLUE)
    return [row(again, review_button(table, 0)), row(_other_level(view))]


def _other_level(view: HandView) -> Component | None:
    """Stronger computers for whoever won, and weaker ones for whoever came last."""
    table, levels = view.table, list(Level)
    if table.policy is not Policy.PRACTICE or table.ending is not Ending.WON:
        return None
    step = (view.player == table.standings[0].player) - (view.player == table.standings[-1].player)
    index = levels.index(table.level) + step
    if not step or not 0 <= index < len(levels):
        return None
    label = _("Try {level} computers").format(level=_(LEVEL_NAMES[levels[index]]))
    return button(label, table_ids.practice_again(table.id, levels[index]))
