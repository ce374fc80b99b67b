"""This module offers the self-test a server's screens, and each kind of menu that its settings use."""

from bot.servers.settings import ServerSettings
from cogs.core.components import Screen, channel_select, member_select, role_select, unboxed
from cogs.core.samples import SOME_TIME, Samples, SampleServer
from cogs.core.time_zone_menu import zone_screen
from cogs.servers.orders import order_list_screen
from cogs.servers.roles import roles_screen
from cogs.servers.settings import channels_screen, server_screen


def _menus_screen() -> Screen:
    return unboxed(
        channel_select("channels", "#", []), role_select("role", "@", 0), member_select("member", "@")
    )


def samples() -> Samples:
    server, settings = SampleServer(), ServerSettings()
    return {
        "server's settings": lambda render: server_screen(server, settings, 999),
        "server's channels": lambda render: channels_screen(server, settings),
        "server's roles": lambda render: roles_screen(server, settings),
        "orders": lambda render: order_list_screen(settings, render),
        "time zones": lambda render: zone_screen("UTC", "server", "server", SOME_TIME),
        "menus of channels, roles and members": lambda render: _menus_screen(),
    }
