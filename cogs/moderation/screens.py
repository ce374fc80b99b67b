"""This module draws a moderator's screens: the open tables, one table, one member and past matches."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.boards.history import HistoryPage, PastMatch
from bot.moderation.acts import Kind, LoggedAct
from bot.people.people import Person
from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.text.boards import match_summary
from bot.text.locales import N_, _, ngettext
from bot.text.phrases import channel_link, lines, listed, small
from bot.text.refusals import concession_warning
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    confirmation_screen,
    member_select,
    panel,
    row,
    select,
    text,
)
from cogs.moderation import ids
from cogs.moderation.log_screen import entry, undo_button
from cogs.table_screens.status import round_title

_TABLES_A_PAGE, _MOST_NAMES = 6, 4
_HOUR, _DAY = 3600, 24 * 3600
_TERMS = {
    _HOUR: N_("For an hour"),
    _DAY: N_("For a day"),
    7 * _DAY: N_("For a week"),
    30 * _DAY: N_("For 30 days"),
    0: N_("For good"),
}


@dataclass(frozen=True)
class MemberView:
    user_id: int
    name: str
    """This is the member's stored name, or "" if none is stored."""
    bar: LoggedAct | None
    hiding: LoggedAct | None
    tables: Sequence[TableView]
    unseen_tables: Sequence[int]
    """These are the ids of the member's tables in channels that the moderator cannot see."""


def tables_screen(tables: Sequence[TableView], unseen: int, page: int, render: RenderOptions) -> Screen:
    page = max(0, min(page, (len(tables) - 1) // _TABLES_A_PAGE))
    first, after = page * _TABLES_A_PAGE, (page + 1) * _TABLES_A_PAGE
    hidden = ngettext(
        "{count} table is where you cannot see it.", "{count} tables are where you cannot see them.", unseen
    )
    return panel(
        Colour.QUIET,
        text(lines(f"### {_('Open tables')}", "" if tables or unseen else _("No table is open."))),
        *(
            beside(_table_summary(table, render), button(_("Moderate"), shared_ids.moderate_table(table.id)))
            for table in tables[first:after]
        ),
        text(small(hidden.format(count=unseen)) if unseen else ""),
        row(
            button("◀", ids.open_tables(page - 1)) if page else None,
            button("▶", ids.open_tables(page + 1)) if tables[after:] else None,
        ),
        member_select(ids.pick_member(), _("Choose a member")),
        row(button(_("Void a match"), shared_ids.moderate_matches(0, 0)), _log_button()),
    )


def table_screen(table: TableView, user_id: int, render: RenderOptions) -> Screen:
    others = [
        Option(render.label(player.name, str(player.number + 1)), str(player.user_id))
        for player in table.members
        if player.user_id != user_id
    ]
    wording = lines(
        "### " + _("Match {match}").format(match=table.id),
        _table_summary(table, render),
    )
    return panel(
        Colour.QUIET,
        text(wording),
        select(ids.pick_removal(table.id), _("Remove a player"), others) if others else None,
        select(ids.pick_member(), _("Bar or hide a player"), others) if others else None,
        row(button(_("Open tables"), ids.open_tables(0)), _log_button()),
    )


def member_screen(view: MemberView, render: RenderOptions) -> Screen:
    def terms(kind: Kind, placeholder: str) -> Component:
        options = [Option(_(name), str(seconds)) for seconds, name in _TERMS.items()]
        return select(ids.pick_term(kind, view.user_id), placeholder, options)

    seats = {table.id: _table_summary(table, render) for table in view.tables}
    seats |= dict.fromkeys(view.unseen_tables, _("A table that you cannot see"))
    heading = "### " + (render.person(view.name, 0) if view.name else f"<@{view.user_id}>")
    return panel(
        Colour.QUIET,
        text(lines(heading, "" if seats else small(_("Not at any table.")))),
        *(
            beside(
                wording, button(_("Remove"), ids.ask_why(Kind.REMOVE, view.user_id, table_id, 0), Style.RED)
            )
            for table_id, wording in list(seats.items())[:_TABLES_A_PAGE]
        ),
        entry(view.bar, True, render) if view.bar else terms(Kind.BAR, _("Bar from playing")),
        entry(view.hiding, True, render) if view.hiding else terms(Kind.HIDE, _("Hide from the boards")),
        row(
            button(_("Back"), ids.open_tables(0)),
            button(_("Void a match"), shared_ids.moderate_matches(view.user_id, 0)) if view.name else None,
        ),
    )


def matches_screen(page: HistoryPage, person: Person | None, render: RenderOptions) -> Screen:
    """Draw a page of matches that can be voided, either one person's or everyone's."""
    user_id = (person and person.user_id) or 0
    heading = lines(
        f"### {_('Void a match')}",
        small(_("Those that {name} played").format(name=render.person(person.name, 0))) if person else "",
        "" if page.matches else _("There is none in a channel that you can see."),
    )
    return panel(
        Colour.QUIET,
        text(heading),
        *(
            beside(match_summary(match, page.players[match.id], render), _void_button(match))
            for match in page.matches
        ),
        row(
            button(_("Back"), ids.moderate_member(user_id) if user_id else ids.open_tables(0)),
            button(_("Newer"), shared_ids.moderate_matches(user_id, page.newer)) if page.newer else None,
            button(_("Older"), shared_ids.moderate_matches(user_id, page.older)) if page.older else None,
        ),
    )


def _void_button(match: PastMatch) -> Component:
    if match.void:
        return undo_button(match.void.act_id)
    return button(_("Void"), ids.ask_why(Kind.VOID, 0, match.id, 0), Style.RED)


def _log_button() -> Component:
    return button(_("Log"), ids.moderation_log(0))


def _table_summary(table: TableView, render: RenderOptions) -> str:
    names = [render.name(player) for player in table.members[:_MOST_NAMES]]
    more = len(table.members) - len(names)
    return lines(
        channel_link(table.guild_id, table.channel_id),
        small(listed(names) + (f" +{more}" if more else "")),
        small(_("Waiting for the deal") if table.phase is Phase.LOBBY else round_title(table, render)),
    )


def stop_screen(table: TableView, plays: bool, may_vote: bool) -> Screen:
    """Ask a moderator to confirm stopping a match. One who is dealt in is offered a vote instead."""
    if table.phase is Phase.LOBBY:
        wording, loss = _("**Close this lobby?**"), ""
    else:
        counts = table.phase is Phase.PLAYING and (table.tournament_id or plays)
        wording = _("**Stop this match for everyone?**")
        loss = lines(
            _("Computers finish this round, and it counts.") if counts else _("Finished rounds still count."),
            concession_warning(bool(table.tournament_id)) if plays else "",
        )
    return confirmation_screen(
        wording,
        loss,
        label=_("Stop it"),
        confirm_id=ids.overrule(table.id),
        back_id=shared_ids.vote_to_stop(table.id) if may_vote else shared_ids.rule_page(0),
        back_label=_("Vote to stop") if may_vote else "",
    )
