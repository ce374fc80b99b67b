"""Joining, leaving and stopping, and finding the table again."""

from contextlib import suppress

from bot.storage.database import StorageError
from bot.tables import seats, stopping
from bot.tables.live import LiveTable
from bot.tables.refusals import Refusal
from bot.tables.table import Phase, Presence
from cogs.delivery.call import Call
from cogs.hosting import is_moderator
from cogs.locales import N_, _, ngettext
from cogs.screens.hand import leave_screen
from cogs.screens.kit import note
from cogs.topic import Services, Topic, pressed, slash
from cogs.words.names import names_of
from cogs.words.phrases import sentences


class Seats(Topic):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.desk.before_handling.append(self._attend)

    @pressed
    async def join(self, call: Call, table_id: int) -> None:
        live, person = self.hall.at(call.channel_id, table_id), await self.person(call)
        await self.act_and_show_hand(call, live, lambda table: seats.join(table, person))

    @pressed
    async def leave(self, call: Call, table_id: int) -> None:
        await self._ask_to_leave(call, self.hall.at(call.channel_id, table_id))

    @slash("leave", N_("Leave the table"))
    async def leave_command(self, call: Call) -> None:
        await self._ask_to_leave(call, self.hall.at(call.channel_id))

    @pressed
    async def confirm_leave(self, call: Call, table_id: int) -> None:
        live = self.hall.at(call.channel_id, table_id)
        await self.act_and_show_hand(call, live, lambda table: seats.leave(table, call.user_id))

    @pressed
    async def drive(self, call: Call, table_id: int, driver: int) -> None:
        live = self.hall.at(call.channel_id, table_id)
        await self.act_and_show_hand(
            call, live, lambda table: seats.set_driver(table, call.user_id, bool(driver))
        )

    @slash("stop", N_("Stop the match, or vote to"))
    async def stop(self, call: Call) -> None:
        moderator = is_moderator(call)
        live = self.hall.at(call.channel_id)
        played = live.table.match.rounds_played
        table = await live.act(lambda table: stopping.ask_to_stop(table, call.user_id, moderator))
        if table.phase is Phase.CLOSED:
            if table.match.rounds_played > played:
                await call.say(
                    _("The table is closed. Computers finished the round, and you walked out of it.")
                )
            else:
                await call.say(_("The table is closed. Finished rounds still count."))
            return
        needed = stopping.votes_needed(table)
        votes = ngettext(
            "It stops at once if {count} more player uses `/president stop`.",
            "It stops at once if {count} more players use `/president stop`.",
            needed,
        ).format(count=needed)
        lead = _("The match will stop after this round.") if table.last_round else _("Your vote is counted.")
        await call.say(sentences(lead, votes))

    @slash("table", N_("Bring the table to the bottom of the channel"))
    async def table(self, call: Call) -> None:
        self.courier.of(self.hall.at(call.channel_id)).table.move_down()
        await call.send(lambda look: note(_("The table is on its way down.")))

    async def _ask_to_leave(self, call: Call, live: LiveTable) -> None:
        player = live.table.member(call.user_id)
        if live.table.seat_of(player) is None:
            await self.act_and_show_hand(call, live, lambda table: seats.leave(table, call.user_id))
        else:
            view = live.hand(player)
            await call.send(lambda look: leave_screen(view))

    async def _attend(self, call: Call) -> None:
        """Any press by a player, even a refused one, shows that they are there and what they are called."""
        live = self.hall.find(call.channel_id)
        player = live.table.find(call.user_id) if live else None
        if live is None or player is None or player.person is None or not player.is_member:
            return
        # Whoever opens a table over their own paused one does not mean to wake it.
        starting = any(option["name"] == "start" for option in call.data.get("options", ()))
        idle = player.presence is Presence.AWAY or live.table.resting or live.table.phase is Phase.LOBBY
        with suppress(Refusal, StorageError):  # The press itself will meet these, if they matter to it.
            if player.person.name not in names_of(call.interaction.user):
                await self.hall.update_person(await self.person(call))
            if idle and not starting:
                await live.act(lambda table: seats.attend(table, call.user_id))
