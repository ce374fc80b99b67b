"""The avatars of whoever has pressed lately. They are never stored, so each comes back at its next press."""

from collections import OrderedDict

import discord

MOST_AVATARS = 20_000


class Avatars:
    def __init__(self) -> None:
        self.urls: OrderedDict[int, str] = OrderedDict()

    def note(self, user: discord.User | discord.Member) -> None:
        # The account's own, since one that was set for a server must not show in another.
        self.urls[user.id] = (user.avatar or user.default_avatar).url
        self.urls.move_to_end(user.id)
        if len(self.urls) > MOST_AVATARS:
            self.urls.popitem(last=False)
