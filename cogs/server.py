"""`/president server`: what managers set that is not a rule."""

from bot.storage.boards import Cursor
from bot.storage.house import ServerSettings
from bot.storage.ledger import RATING
from bot.storage.servers import Edit
from cogs.delivery.call import Call
from cogs.locales import N_, _, languages, speaking
from cogs.screens.boards import podium_screen
from cogs.screens.house import season_screen, server_screen
from cogs.screens.kit import MOST_OPTIONS
from cogs.topic import Topic, pressed, public_language, require_manager, slash
from cogs.words.refusals import Objection


class Server(Topic):
    @slash("server", N_("Where tables open, and other settings for managers"))
    async def server_command(self, call: Call) -> None:
        await self.server(call)

    @pressed
    async def server(self, call: Call) -> None:
        require_manager(call)
        settings, season = await self.settings(call), await self.store.boards.season(call.guild_id)
        await call.show(lambda look: server_screen(settings, season))

    @pressed
    async def ask_to_end_season(self, call: Call, season: int) -> None:
        require_manager(call)
        await call.show(lambda look: season_screen(season))

    @pressed
    async def end_season(self, call: Call, season: int) -> None:
        if not await self.store.boards.end_season(call.guild_id, season, (await self.author(call)).at):
            raise Objection(_("That season has already ended."))
        await self.server(call)
        podium = await self.store.boards.page(call.guild_id, season, RATING, Cursor())
        with speaking(public_language(call, await self.settings(call))):
            await call.announce(lambda look: podium_screen(season, podium, look))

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

    @pressed
    async def allow_hints(self, call: Call, on: int) -> None:
        await self._change(call, lambda old: old.but(hints=bool(on)))

    @pressed
    async def pick_language(self, call: Call) -> None:
        await self._change(
            call, lambda old: old.but(language=call.values[0] * (call.values[0] in languages()))
        )

    async def _change(self, call: Call, edit: Edit) -> None:
        await self.change_settings(call, edit)
        await self.server(call)
