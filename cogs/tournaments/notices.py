"""This module draws a tournament's short messages: calls, reminders, news, results and the champion."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.text.locales import _
from bot.text.phrases import countdown, dotted, lines, small, user_mentions
from bot.text.render_options import RenderOptions
from bot.text.tournaments import (
    after_a_match,
    entrant_name,
    format_name,
    stage_name,
    table_name,
    tournament_name,
    what_is_next,
    why_champion_changed,
)
from bot.tournaments.bracket import Cancellation, Status
from bot.tournaments.views import FixtureView, TableState, TournamentView
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Screen,
    Style,
    button,
    channel_address,
    link_button,
    note,
    panel,
    plain_message,
    row,
    text,
)
from cogs.tournaments import ids
from cogs.tournaments.live_screens import (
    result_lines,
    rulings_button,
    standings_button,
    table_address,
)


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
                small(_("See more in <#{channel}>.").format(channel=view.plan.channel_id)),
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
    why, name = why_champion_changed(view, render), tournament_name(view.plan, render)
    rulings = [control] if why and (control := rulings_button(view)) else []
    if not view.podium:
        return plain_message(lines(_("**{name}** now has no champion.").format(name=name), why), *rulings)
    champion = view.podium[0]
    who = f"<@{champion.user_id}>" if champion.user_id else entrant_name(champion, render)
    wording = _("🏆 {champion} now wins **{name}**!") if why else _("🏆 {champion} wins **{name}**!")
    return plain_message(lines(wording.format(champion=who, name=name), why, small(role_news)), *rulings)


class Audience(NamedTuple):
    """These are the readers of a notice: those whom it mentions, or else one who gets a direct message."""

    mentioned: Sequence[int] = ()
    may_name: bool = True
    """This is false where a reader may have lost sight of the tournament's channel, and so of its name."""


def check_in_screen(view: TournamentView, audience: Audience, render: RenderOptions) -> Screen:
    wording = _("⏰ **{name}** starts {when}. Check in to keep your seat.").format(
        name=_name(view, audience, render), when=countdown(view.next_at or 0)
    )
    if audience.mentioned:
        controls = [button(_("Check in"), ids.check_in(view.id), Style.BLUE)]
    else:
        directly = ids.check_in_directly(view.plan.guild_id, view.id)
        controls = [button(_("Check in"), directly, Style.BLUE), _channel_link(view)]
    return _notice(view, wording, audience, *controls)


def checked_in_screen(view: TournamentView) -> Screen:
    """Answer a check-in that came from a direct message."""
    wording = lines(_("✅ You are checked in. I will mention you at your table."), small(what_is_next(view)))
    return note(wording, _channel_link(view))


def check_in_closed_screen(view: TournamentView) -> Screen:
    """Answer a press on a direct message whose check-in is over, or whose reader is no longer entered."""
    return note(
        _("That check-in is closed. The tournament's channel shows what is next."), _channel_link(view)
    )


def moved_screen(view: TournamentView, audience: Audience, render: RenderOptions) -> Screen:
    wording = lines(
        _("📅 **{name}** has moved.").format(name=_name(view, audience, render)), what_is_next(view)
    )
    control = button(_("Withdraw"), ids.withdraw(view.id)) if audience.mentioned else _channel_link(view)
    return _notice(view, wording, audience, control)


def called_off_screen(view: TournamentView, audience: Audience, render: RenderOptions) -> Screen:
    skipped = view.cancellation is Cancellation.SKIPPED
    if skipped:
        wording = _("**{name}** is skipped this week. To play next week, sign up again.")
    else:
        wording = _("**{name}** will not go ahead.")
    wording = lines(wording.format(name=_name(view, audience, render)), "" if skipped else what_is_next(view))
    has_link = not (audience.mentioned or view.cancellation is Cancellation.CHANNEL_GONE)
    return _notice(view, wording, audience, *([_channel_link(view)] if has_link else []))


def unplayed_screen(
    view: TournamentView, table: FixtureView, audience: Audience, render: RenderOptions
) -> Screen:
    """Remind those who have not played their league match that its stage is ending."""
    if table.state is TableState.AWAITING_READY:
        wording = _("⏰ Your table in **{name}** closes {when}. Agree on a time, then all press **Ready**.")
        control = button(_("Ready"), ids.tournament_ready(view.id, 1), Style.BLUE)
    else:
        wording = _("⏰ Your table in **{name}** closes {when}. Come and play your match.")
        control = button(_("My table"), shared_ids.my_table(view.id), Style.BLUE)
    wording = wording.format(name=_name(view, audience, render), when=countdown(view.next_at or 0))
    link = link_button(_("Go to my table"), table_address(view, table))
    return _notice(view, wording, audience, control if audience.mentioned else link)


def _notice(view: TournamentView, wording: str, audience: Audience, *controls: Component) -> Screen:
    """The news comes before the mentions, so that a phone's notification shows it."""
    is_gone = view.cancellation is Cancellation.CHANNEL_GONE
    place = "" if is_gone else f"<#{view.plan.channel_id}>"
    return plain_message(lines(wording, small(user_mentions(audience.mentioned) or place)), *controls)


def _name(view: TournamentView, audience: Audience, render: RenderOptions) -> str:
    return tournament_name(view.plan, render) if audience.may_name else format_name(view.plan.format)


def _channel_link(view: TournamentView) -> Component:
    return link_button(_("Go to the channel"), channel_address(view.plan.guild_id, view.plan.channel_id))
