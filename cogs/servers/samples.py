"""This module offers the self-test a server's screens, and each kind of menu that its settings use."""

from functools import partial

from bot.activity.figures import WEEKS, Figures, WeekFigures
from bot.activity.weekly import BestStory, Cup, Leaders, WeekInReview
from bot.boards.boards import POINTS
from bot.boards.highlights import Story
from bot.servers.calendar import week_at
from bot.servers.declarations import Page
from bot.servers.settings import ServerSettings
from bot.text.render_options import RenderOptions
from bot.text.tournaments import LONGEST_NAME
from bot.tournaments.bracket import Format
from cogs.core.components import MOST_OPTIONS, Screen, channel_select, member_select, role_select, unboxed
from cogs.core.samples import NAMES, SOME_TIME, Samples, SampleServer
from cogs.core.server_settings import setting_controls
from cogs.core.time_zone_menu import zone_screen
from cogs.servers.activity import ActivityView, activity_screen
from cogs.servers.downloads import MOST_BOARDS, Choices, Listed, download_screen
from cogs.servers.orders import order_list_screen
from cogs.servers.roles import roles_screen
from cogs.servers.settings import channels_screen, server_screen
from cogs.servers.weekly_post import weekly_screen


def _menus_screen() -> Screen:
    return unboxed(
        channel_select("channels", "#", []), role_select("role", "@", 0), member_select("member", "@")
    )


def _activity(render: RenderOptions) -> Screen:
    """Draw Activity as text, which is its longest form. The self-test tries an upload by itself."""
    monday = week_at(SOME_TIME, "UTC").monday
    weeks = [WeekFigures(monday + 7 * week, 20_000, 12_000, 10_000, 90_000) for week in range(WEEKS)]
    figures = Figures(weeks, list(range(24)))
    controls = list(setting_controls(SampleServer(), ServerSettings(), Page.ACTIVITY))
    return activity_screen(ActivityView(figures, "", None), controls, render)


def samples() -> Samples:
    server, settings = SampleServer(), ServerSettings()
    cup, leaders = "_" * LONGEST_NAME, Leaders(NAMES, 1000)
    review = WeekInReview(
        [Cup(cup, name) for name in NAMES], leaders, leaders, BestStory(Story.REIGN, NAMES[0], 100)
    )
    boards = {f"{POINTS}{number} 0": number for number in range(MOST_BOARDS)}
    cups = [Listed(number, cup, Format.KNOCKOUT, "2027-01-15") for number in range(MOST_OPTIONS)]
    return {
        "activity": _activity,
        "downloads": partial(download_screen, Choices(50, 100, boards, cups, 1, has_older=True)),
        "weekly post": partial(weekly_screen, review),
        "server's settings": lambda render: server_screen(server, settings, 999),
        "server's channels": lambda render: channels_screen(server, settings),
        "server's roles": lambda render: roles_screen(server, settings),
        "orders": lambda render: order_list_screen(settings, render),
        "time zones": lambda render: zone_screen("UTC", "server", "server", SOME_TIME),
        "menus of channels, roles and members": lambda render: _menus_screen(),
    }
