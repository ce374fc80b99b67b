"""The server's leaderboard."""

from cogs.delivery.call import Call
from cogs.locales import N_, _
from cogs.screens.kit import Colour, Screen, panel, text
from cogs.topic import Topic, slash
from cogs.words.look import Look
from cogs.words.phrases import dotted, lines, round_count

_ROWS = 10


class Boards(Topic):
    @slash("leaderboard", N_("Who is winning in this server"))
    async def leaderboard(self, call: Call) -> None:
        leaders = await self.store.boards.leaders(call.guild_id, _ROWS)

        def draw(look: Look) -> Screen:
            rows = [
                dotted(
                    f"`{place + 1}.` **{look.person(row.name, place)}**",
                    f"🏆 {row.wins}",
                    f"👑 {row.presidencies}",
                    round_count(row.rounds),
                )
                for place, row in enumerate(leaders)
            ]
            empty = _("Nobody has finished a round yet. Open a table with `/president start`.")
            return panel(Colour.GOLD, text(lines(f"### {_('Leaderboard')}", *rows or [empty])))

        await call.send(draw)
