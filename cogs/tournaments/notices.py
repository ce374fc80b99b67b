"""This module draws a tournament's short messages: calls to a table, results, pings and the champion."""

from bot.text.locales import _
from bot.text.phrases import countdown, dotted, lines, small, user_mentions
from bot.text.render_options import RenderOptions
from bot.text.tournaments import (
    after_a_match,
    entrant_name,
    stage_name,
    table_name,
    tournament_name,
    what_is_next,
)
from bot.tournaments.bracket import Status
from bot.tournaments.views import FixtureView, TournamentView
from cogs.core import shared_ids
from cogs.core.components import Colour, Screen, Style, button, panel, plain_message, row, text
from cogs.tournaments import ids
from cogs.tournaments.live_screens import result_lines, standings_button


def called(table: FixtureView) -> list[int]:
    entrants = (seat.entrant for seat in table.seats)
    return [entrant.user_id for entrant in entrants if entrant.user_id and entrant.status is Status.IN]


def call_screen(view: TournamentView, table: FixtureView, dealing: bool, render: RenderOptions) -> Screen:
    mentions = user_mentions(called(table))
    about = small(dotted(tournament_name(view.plan, render), stage_name(view), table_name(table)))
    if dealing:
        wording = (
            _("{mentions}, your table is being dealt again.")
            if table.replays
            else _("{mentions}, your table is being dealt.")
        )
        hand = button(_("My hand"), ids.tournament_hand(view.id), Style.BLUE)
        return plain_message(lines(wording.format(mentions=mentions), about), hand)
    wording = _("{mentions}, agree on a time here, then all press **Ready**. This table closes {when}.")
    return plain_message(
        lines(wording.format(mentions=mentions, when=countdown(view.next_at or 0)), about),
        button(_("Ready"), ids.tournament_ready(view.id, 1), Style.BLUE),
        button(_("My table"), shared_ids.my_table(view.id)),
    )


def table_result_screen(view: TournamentView, table: FixtureView, render: RenderOptions) -> Screen:
    return panel(
        Colour.FELT,
        text(lines(f"**{_('Tournament points')}**", *result_lines(table, render))),
        text(
            lines(
                after_a_match(view),
                small(_("Follow it in <#{channel}>.").format(channel=view.plan.channel_id)),
            )
        ),
        row(button(_("My table"), shared_ids.my_table(view.id), Style.BLUE), standings_button(view)),
    )


def ping_screen(view: TournamentView, render: RenderOptions) -> Screen:
    wording = _("<@&{role}>, the sign-up for **{name}** is open.")
    return plain_message(
        lines(
            wording.format(role=view.plan.ping_role_id, name=tournament_name(view.plan, render)),
            small(what_is_next(view)),
        ),
        button(_("Sign up"), ids.sign_up(view.id), Style.BLUE),
    )


def champion_screen(view: TournamentView, role_news: str, render: RenderOptions) -> Screen:
    champion = view.podium[0]
    who = f"<@{champion.user_id}>" if champion.user_id else entrant_name(champion, render)
    wording = _("🏆 {champion} wins **{name}**!").format(
        champion=who, name=tournament_name(view.plan, render)
    )
    return plain_message(lines(wording, small(role_news)))
