"""`/president server`: what managers set that is not a rule."""

from bot.storage.house import ServerSettings
from bot.storage.servers import Edit
from cogs.delivery.call import Call
from cogs.locales import N_
from cogs.screens.house import server_screen
from cogs.screens.kit import MOST_OPTIONS
from cogs.topic import Topic, pressed, slash


class Server(Topic):
    @slash("server", N_("Where tables open, and other settings for managers"))
    async def server(self, call: Call) -> None:
        await self._change(call, lambda old: old)

    @pressed
    async def pick_channels(self, call: Call) -> None:
        added, removed = call.ticks()

        def edit(old: ServerSettings) -> ServerSettings:
            kept = [channel for channel in old.channels if str(channel) not in removed]
            return old.but(channels=tuple(dict.fromkeys([*kept, *map(int, added)]))[-MOST_OPTIONS:])

        await self._change(call, edit)

    @pressed
    async def pick_threads(self, call: Call) -> None:
        await self._change(call, lambda old: old.but(threads=call.values[0]))

    @pressed
    async def pick_turn_time(self, call: Call) -> None:
        await self._change(call, lambda old: old.but(turn_seconds=int(call.values[0])))

    async def _change(self, call: Call, edit: Edit) -> None:
        settings = await self.change_settings(call, edit)
        await call.show(lambda look: server_screen(settings))
