"""This module draws a round's result."""

from bot.tables.views import TableView
from bot.text.boards import ACHIEVEMENT_TEXTS
from bot.text.decrees import decree_lines
from bot.text.locales import _
from bot.text.phrases import (
    columns,
    countdown,
    dotted,
    lines,
    points_unit,
    right_aligned,
    signed,
    small,
    spaced,
    unbroken,
    with_units,
)
from bot.text.render_options import RenderOptions
from bot.text.titles import badge, title
from cogs.core.components import Colour, Component, Screen, Style, panel, row, text, with_avatar
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import decree_button, more_if_needed, review_button, table_button
from cogs.table_screens.status import (
    absence,
    forfeit_count,
    narrator_for,
    new_rules,
    pause_line,
    recent,
    round_title,
)
from engine.scoring import points_by_place

_MOST_ACHIEVEMENTS = 4


def is_scored(table: TableView) -> bool:
    return table.options.points != "none"


def result_parts(table: TableView, render: RenderOptions) -> list[Component | None]:
    """Build the public result of a round, with its winner's avatar."""
    winner = table.player(table.match.order[0])
    name, earned = _winner(table, render)
    return [
        text(_heading(table, render)),
        # Translators: the line under the winner's name.
        with_avatar(lines(f"## {name}", _("is {title}").format(title=earned)), render.avatar(winner)),
        text(_details(table, render)),
    ]


def round_result(table: TableView, render: RenderOptions) -> str:
    """Describe a round's result briefly, for a player's hand."""
    name, earned = _winner(table, render)
    wording = _("{name} is {title}").format(name=name, title=earned)
    return lines(_heading(table, render), f"**{wording}**", _details(table, render))


def _heading(table: TableView, render: RenderOptions) -> str:
    return small(dotted(round_title(table, render), _("result")))


def _winner(table: TableView, render: RenderOptions) -> tuple[str, str]:
    order = table.match.order
    return render.name(table.player(order[0])), title(table.options, 0, len(order), render)


def _details(table: TableView, render: RenderOptions) -> str:
    return lines(
        *finishing_order(table, render, is_scored(table)),
        recent(table.round, narrator_for(table, render)) if table.round else "",
        _achievements(table, render),
    )


def finishing_order(table: TableView, render: RenderOptions, scored: bool) -> list[str]:
    """List the players in finishing order, with their scores or their titles.

    A phone's line has no room for both, so with scores the titles follow in a line of their own.
    """
    order, options = table.match.order, table.options
    scores = columns(
        right_aligned(map(signed, points_by_place(options, len(order)))),
        with_units([table.match.totals[number] for number in order], points_unit),
        between=" → ",
    )
    wording, key = [], {}
    for place, player in enumerate(map(table.player, order)):
        mark, name = render.icon(badge(options, place, len(order))), f"**{render.name(player)}**"
        key[mark] = title(options, place, len(order), render)
        wording += [
            spaced(mark, scores[place], name) if scored else spaced(mark, dotted(name, key[mark])),
            small(dotted(forfeit_count(player, render), absence(table, player))),
        ]
    _first, *others = (unbroken(f"{mark} {earned}") for mark, earned in key.items())
    return [*wording, small(dotted(*others)) if scored else ""]


def _achievements(table: TableView, render: RenderOptions) -> str:
    wording = []
    for number, key in table.awards.achievements:
        name, how = ACHIEVEMENT_TEXTS[key]
        earned = _("🏅 {name}: **{achievement}**").format(
            name=render.name(table.player(number)), achievement=_(name)
        )
        wording.append(lines(earned, small(_(how))))
    return lines(*wording[:_MOST_ACHIEVEMENTS], "🏅 …" if len(wording) > _MOST_ACHIEVEMENTS else "")


def next_deal_line(table: TableView) -> str:
    if table.paused:
        return pause_line(table)
    if table.deadline is None:
        return small(_("Press **Next round** when you are ready."))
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
        *result_parts(table, render),
        text(
            lines(
                new_rules(table, render), decree_lines(table, render, in_force=False), next_deal_line(table)
            )
        ),
        row(
            table_button(table_ids.next_round, table, Style.BLUE),
            review_button(table, table.round_number),
            decree_button(table),
        ),
        row(
            *(table_button(action, table) for action in (table_ids.hand, table_ids.join)),
            more_if_needed(table) or table_button(table_ids.leave, table),
        ),
    )


def has_result(table: TableView) -> bool:
    """Return whether the latest round was played to its end."""
    return table.round_number == table.match.rounds_played > 0


def past_screen(table: TableView, render: RenderOptions) -> Screen:
    """Draw a finished round's message as it is left once the next message has been posted."""
    return panel(Colour.QUIET, *result_parts(table, render), row(review_button(table, table.round_number)))
