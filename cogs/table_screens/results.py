"""This module draws a round's result."""

from bot.tables.views import HandView, PlayerView, TableView
from bot.text.boards import ACHIEVEMENT_TEXTS
from bot.text.decrees import decree_lines, past_proclamation
from bot.text.locales import _
from bot.text.phrases import (
    countdown,
    dotted,
    lines,
    number_text,
    signed,
    small,
    spaced,
    unbroken,
)
from bot.text.rank_jokes import result_line, result_remark
from bot.text.render_options import RenderOptions
from bot.text.titles import badge, title, titled_name, with_title
from cogs.core.components import Colour, Component, Screen, Style, divider, panel, row, text, with_avatar
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import decree_button, more_if_needed, review_button, table_button
from cogs.table_screens.status import (
    absence,
    forfeit_count,
    narrator_for,
    new_rules,
    pause_line,
    round_title,
    upsets,
)
from cogs.table_screens.teasing import orders_on_table, react_button, reaction_of, watchers_reactions
from engine.events import Kind
from engine.scoring import points_by_place

_MOST_ACHIEVEMENTS = 3
_MOST_CARDS_LEFT = 12


def is_scored(table: TableView) -> bool:
    return table.options.points != "none"


def result_parts(table: TableView, render: RenderOptions) -> list[Component | None]:
    """Build the public result of a round: who rules, who serves, and how the match stands."""
    winner = table.player(table.match.order[0])
    earned = title(table.options, 0, len(table.match.order), render)
    stays = table.reign is not None and table.reign.rounds != 1
    # Translators: the line under the winner's name.
    crowned = _("is still {title}") if stays else _("is {title}")
    headline = lines(
        spaced(f"### {render.icon('👑')} {render.name(winner)}", reaction_of(table, winner)),
        crowned.format(title=earned),
        _small_print(table, winner, render),
    )
    story = lines(
        upsets(table.round, narrator_for(table, render)) if table.round else "",
        result_line(table, render),
        small(result_remark(table, render)),
        _achievements(table, render),
        past_proclamation(table, render),
    )
    return [
        text(small(dotted(round_title(table, render), _("result"), watchers_reactions(table)))),
        with_avatar(headline, render.avatar(winner)),
        text(lines(*finishing_order(table, render, start=1))),
        divider() if story else None,
        text(story),
        divider() if is_scored(table) else None,
        text(totals_line(table, render)),
    ]


def own_result(view: HandView, render: RenderOptions) -> str:
    """Tell a player what the round made of them. The channel has the rest, so this is short."""
    table, order = view.table, view.table.match.order
    first, last = (titled_name(table, table.player(number), render) for number in (order[0], order[-1]))
    place = table.place_of(view.player)
    if place == 0:
        others = _("{last} came last.")
    else:
        others = (
            _("{first} won the round.")
            if place == len(order) - 1
            else _("{first} won, and {last} came last.")
        )
    others = others.format(first=first, last=last)
    if place is None:
        return others
    points = _("Your points: {score}").format(score=_score(table, view.player.number))
    return lines(
        own_title(table, place, render),
        others,
        small(dotted(points if is_scored(table) else "", forfeit_count(view.player, render, in_round=True))),
    )


def own_title(table: TableView, place: int, render: RenderOptions) -> str:
    seats = len(table.match.order)
    earned = _("You are {title}").format(title=title(table.options, place, seats, render))
    return f"### {render.icon(badge(table.options, place, seats))} {earned}"


def finishing_order(table: TableView, render: RenderOptions, start: int = 0) -> list[str]:
    """List the players in finishing order, each with their new title, from the place `start` on."""
    order, listing = table.match.order, []
    for place, player in list(enumerate(map(table.player, order)))[start:]:
        name = with_title(f"**{render.name(player)}**", title(table.options, place, len(order), render))
        mark = render.icon(badge(table.options, place, len(order)))
        listing += [spaced(mark, name, reaction_of(table, player)), _small_print(table, player, render)]
    return listing


def _small_print(table: TableView, player: PlayerView, render: RenderOptions) -> str:
    owed = forfeit_count(player, render, in_round=True)
    return small(dotted(_came_last(table, player, render), owed, absence(table, player)))


def _came_last(table: TableView, player: PlayerView, render: RenderOptions) -> str:
    """Say under the last player's name which cards they never got rid of, unless a rule put them there."""
    if player.number != table.match.order[-1]:
        return ""
    if not (table.round and table.round.counts[table.match.seating.index(player.number)]):
        events = table.round.events if table.round else ()
        is_penalty = any(event.kind is Kind.DEMOTED for event in events)
        return _("Came last, as a penalty") if is_penalty else _("Came last")
    cards = table.left_holding
    shown = render.cards(cards[:_MOST_CARDS_LEFT]) + ("…" if len(cards) > _MOST_CARDS_LEFT else "")
    return _("Came last, stuck with {cards}").format(cards=shown)


def totals_line(table: TableView, render: RenderOptions) -> str:
    """Give the match's points so far, highest first."""
    if not is_scored(table):
        return ""
    scores = (
        unbroken(f"{render.name(table.player(number))} {_score(table, number)}")
        for number in table.match.standings()
    )
    return small(_("Points: {scores}").format(scores=dotted(*scores)))


def _score(table: TableView, number: int) -> str:
    """Give a player's total, and what the last round added to an earlier one."""
    order = table.match.order
    gained = points_by_place(table.options, len(order))[order.index(number)]
    change = f"({signed(gained)})" if gained and table.match.rounds_played > 1 else ""
    return spaced(f"**{number_text(table.match.totals[number])}**", change)


def _achievements(table: TableView, render: RenderOptions) -> str:
    wording = []
    for number, key in table.awards.achievements:
        name, how = ACHIEVEMENT_TEXTS[key]
        earned = _("🏅 {name}: **{achievement}**").format(
            name=render.name(table.player(number)), achievement=_(name)
        )
        wording.append(lines(earned, small(_("Badge: {feat}").format(feat=_(how)))))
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
                new_rules(table, render),
                orders_on_table(table, render),
                decree_lines(table, render, in_force=False),
                next_deal_line(table),
            )
        ),
        row(
            table_button(table_ids.next_round, table, Style.BLUE),
            review_button(table, table.round_number),
            decree_button(table),
            react_button(table),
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
