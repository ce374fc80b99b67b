"""The new President's decree."""

from bot.tables import decrees, rounds, seats
from bot.tables.table import Table
from cogs.delivery.call import Call
from cogs.drafts import Changes, DecreeTarget
from cogs.locales import _
from cogs.screens.decree import decree_screen
from cogs.screens.forms import Field, form
from cogs.screens.kit import press_id
from cogs.topic import Topic, pressed
from cogs.words.decrees import overruled_text
from cogs.words.escaping import one_line
from engine.decrees import combined, overruled


class Decrees(Topic):
    @pressed
    async def decree(self, call: Call, table_id: int, round_number: int) -> None:
        live = DecreeTarget(self, call, table_id, round_number).live
        await live.act(
            lambda table: decrees.set_menu(
                seats.attend(table, call.user_id), call.user_id, round_number, True
            )
        )
        view = live.view()
        await call.send(lambda look: decree_screen(view, look))

    @pressed
    async def pick_decrees(self, call: Call, table_id: int, round_number: int) -> None:
        target = DecreeTarget(self, call, table_id, round_number)
        added, removed = call.ticks()
        picked = [*(name for name in call.values if name not in added), *added]
        lost, usual = overruled(picked), target.live.table.options
        made = [name for name in picked if name not in lost]
        dropped = [*removed, *(name for name in lost if name not in added)]
        await target.change(lambda draft: combined(usual, draft, made, dropped))
        await target.show_home(overruled_text(lost))

    @pressed
    async def ask_proclamation(self, call: Call, table_id: int, round_number: int) -> None:
        current = decrees.draft(DecreeTarget(self, call, table_id, round_number).live.table).proclamation
        about = _("One line. The table shows it for the round, and nothing enforces it.")
        field = Field(_("Proclamation"), about, current, decrees.LONGEST_PROCLAMATION, required=False)
        await call.ask(form(press_id("proclaim", table_id, round_number), _("Your decree"), field))

    @pressed
    async def proclaim(self, call: Call, table_id: int, round_number: int) -> None:
        words = one_line(call.typed, decrees.LONGEST_PROCLAMATION)
        await self._change(DecreeTarget(self, call, table_id, round_number), lambda options: {}, words)

    @pressed
    async def repeat_decree(self, call: Call, table_id: int, round_number: int) -> None:
        target = DecreeTarget(self, call, table_id, round_number)
        last = target.live.table.last_decree or decrees.draft(target.live.table)
        await self._change(target, last.options.differences, last.proclamation)

    @pressed
    async def clear_decree(self, call: Call, table_id: int, round_number: int) -> None:
        target = DecreeTarget(self, call, table_id, round_number)
        await self._change(target, target.live.table.options.differences, "")

    @pressed
    async def close_decree(self, call: Call, table_id: int, round_number: int) -> None:
        def close(table: Table) -> Table:
            if table.round_number != round_number:
                return seats.attend(table, call.user_id)
            return rounds.ready(decrees.set_menu(table, call.user_id, round_number, False), call.user_id)

        await self.act_and_show_hand(call, self.hall.at(call.channel_id, table_id), close)

    async def _change(self, target: DecreeTarget, changes: Changes, proclamation: str | None = None) -> None:
        await target.change(changes, proclamation)
        await target.show_home()
