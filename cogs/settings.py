"""`/president settings`: a player's own choices."""

from cogs.delivery.call import Call
from cogs.locales import N_
from cogs.screens.settings import settings_screen
from cogs.topic import Topic, pressed, slash


class PlayerSettings(Topic):
    @slash("settings", N_("Your own choices: automatic passing, mentions, text cards"))
    async def settings_command(self, call: Call) -> None:
        preferences = await self.store.people.preferences(call.user_id)
        await call.send(lambda look: settings_screen(preferences))

    @pressed
    async def prefer(self, call: Call, key: str, on: int) -> None:
        preferences = await self.store.people.prefer(call.user_id, key, bool(on))
        await self.hall.update_preferences(call.user_id, preferences)
        await call.show(lambda look: settings_screen(preferences))
