"""Joining, leaving and stopping, and finding the table again."""

from bot.tables import rounds, seats
from bot.tables.live import LiveTable
from bot.tables.table import Phase
from cogs.delivery.call import Call
from cogs.locales import N_, _, ngettext
from cogs.screens.hand import leave_screen
from cogs.screens.kit import note
from cogs.topic import Topic, pressed, slash
from cogs.words.phrases import sentences


class Seats(Topic):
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
        moderator = call.interaction.permissions.manage_messages
        live = self.hall.at(call.channel_id)
        table = await live.act(lambda table: rounds.ask_to_stop(table, call.user_id, moderator))
        if table.phase is Phase.CLOSED:
            await call.say(_("The table is closed. Finished rounds still count."))
            return
        needed = rounds.votes_needed(table)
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
        table = live.view().table
        if table.seat_of(table.member(call.user_id)) is None:
            await self.act_and_show_hand(call, live, lambda table: seats.leave(table, call.user_id))
        else:
            await call.send(lambda look: leave_screen(table))
