"""This module draws the questions that an organiser is asked before starting early or skipping a week."""

from collections.abc import Sequence

from bot.people.people import Person
from bot.text.locales import _
from bot.text.phrases import countdown, first_few, small
from bot.text.refusals import concession_warning
from bot.text.render_options import NAME_ROOM, RenderOptions
from bot.text.tournaments import tournament_name
from bot.tournaments.views import TournamentView
from cogs.core.components import Screen, confirmation_screen
from cogs.tournaments import ids
from cogs.tournaments.live_screens import takes_entries

_MOST_NAMED = 10


def begin_screen(view: TournamentView) -> Screen:
    return confirmation_screen(
        _("**Begin now?** It is set to start {when}.").format(when=countdown(view.next_at or 0)),
        small(_("The sign-up closes, and whoever is not here to play scores nothing.")),
        label=_("Begin now"),
        confirm_id=ids.begin_now(view.id),
        back_id=ids.tournament_plan(view.id),
    )


def short_notice_screen(
    view: TournamentView, absent: Sequence[Person], user_id: int, confirm_id: str, render: RenderOptions
) -> Screen:
    """Ask before a start that some entrants could miss, which is a ruling."""
    names = first_few(
        [render.text(person.name, NAME_ROOM, _("A former player")) for person in absent], _MOST_NAMED
    )
    return confirmation_screen(
        _("**Start early?** These players expect a later start, and could miss it: {names}").format(
            names=names
        ),
        ruling_warning(view, user_id),
        label=_("Start early"),
        confirm_id=confirm_id,
        back_id=ids.tournament_plan(view.id),
    )


def skip_week_screen(view: TournamentView, render: RenderOptions) -> Screen:
    return confirmation_screen(
        _("Skip **{name}** on <t:{time}:D>?").format(
            name=tournament_name(view.plan, render), time=view.next_at
        ),
        small(_("Whoever has signed up is told, and a new sign-up opens for the week after.")),
        label=_("Skip this week"),
        confirm_id=ids.skip_week(view.id),
        back_id=ids.tournament_plan(view.id),
    )


def ruling_warning(view: TournamentView, user_id: int) -> str:
    """Warn an organiser who has entered, or still could, that this ruling stops them from winning."""
    if view.of_user(user_id):
        return concession_warning(tournament=True)
    return small(_("After this, you could not enter it and win.")) if takes_entries(view) else ""
