"""A season's podium, and the screens on which managers end seasons."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.boards import RATING, Standing
from bot.model.ratings import PROVISIONAL_ROUNDS
from bot.text.board_names import rating_span
from bot.text.locales import _
from bot.text.phrases import lines, listed, round_count, small
from bot.text.render_options import RenderOptions
from bot.text.roles import role_mention
from cogs.core import shared_ids
from cogs.core.components import Colour, Screen, button, panel, row, text, text_channel_select
from cogs.core.confirmation import confirmation_screen
from cogs.core.zone_menu import zone_button
from cogs.leaderboard import ids
from cogs.leaderboard.board_screens import provisional_note, standing_lines

_MOST_ON_PODIUM = 10


class Podium(NamedTuple):
    season: int
    top: Sequence[Standing]
    role_id: int
    role_problem: str


def podium_screen(podium: Podium, render: RenderOptions) -> Screen:
    top = podium.top[:_MOST_ON_PODIUM]
    title = _("Season {number} is over").format(number=podium.season)
    onward = _("Season {number} starts now. `/president leaderboard` keeps the old boards.")
    if not top:
        told = _("Nobody was rated in it.")
    elif top[0].provisional:
        told = _("It has no champion, because nobody played {rounds}.")
        told = told.format(rounds=round_count(PROVISIONAL_ROUNDS))
    else:
        champions = listed(render.text(each.name, 32, _("Someone")) for each in top if each.rank == 1)
        prize = _("{role} goes to {names}.").format(role=role_mention(podium.role_id), names=champions)
        provisional = provisional_note() * top[-1].provisional
        told = lines(podium.role_problem or prize * bool(podium.role_id), provisional)
    return panel(
        Colour.GOLD,
        text(
            lines(
                f"### {render.icon('🏆')} {title}",
                *standing_lines(RATING, top, render),
                told,
                small(rating_span(podium.season)) * bool(top),
                small(onward.format(number=podium.season + 1)),
            )
        ),
    )


def end_season_screen(season: int) -> Screen:
    return confirmation_screen(
        _("End season {number}?").format(number=season),
        _("Its podium is announced here and its boards are kept. The next starts fresh."),
        label=_("End the season"),
        confirm_id=ids.end_season(season),
        back_id=shared_ids.server(),
    )


def monthly_screen(season: int, ends_at: int | None, channel_id: int, warning: str, zone: str) -> Screen:
    if ends_at:
        told = _("Season {number} ends with the month:\n{time}").format(
            number=season, time=f"<t:{ends_at}:f>"
        )
    else:
        told = _("Choose a channel for the podium, and each season ends with the month.")
    turn_off = button(_("Turn off"), ids.stop_monthly_seasons())
    how = _("A champion needs {rounds} in the season.").format(rounds=round_count(PROVISIONAL_ROUNDS))
    return panel(
        Colour.GOLD,
        text(lines(f"### {_('Monthly seasons')}", told, small(how), warning and f"⚠️ {warning}")),
        text_channel_select(ids.pick_season_channel(), _("Channel for the podium"), channel_id),
        row(
            button(_("Back"), shared_ids.server()),
            zone_button(zone, shared_ids.monthly_seasons()),
            turn_off if ends_at else None,
        ),
    )
