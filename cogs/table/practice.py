"""This module opens and resumes practice tables, and handles the controls that only they have."""

from discord import app_commands

from bot.refusals import Reason, Refusal
from bot.servers.settings import RuleSet, ServerSettings
from bot.tables import lobby, practice
from bot.tables.match_length import Length
from bot.tables.states import Policy
from bot.text import rule_sets
from bot.text.computers import LEVEL_NAMES
from bot.text.locales import N_, _
from cogs.core import shared_ids
from cogs.core.cog import pressed, slash
from cogs.core.components import Screen, Style, button, note
from cogs.core.context import Context
from cogs.core.table_cog import TableCog, open_practice
from cogs.table_screens import table_ids
from cogs.table_screens.practice_menu import end_screen, menu_screen
from engine.options import FEWEST_SEATS, MOST_SEATS
from engine.players import DEFAULT_LEVEL, Level


class PracticeLobby(TableCog):
    @slash("practice", N_("Play against computers in private, or carry on"))
    @app_commands.describe(
        rules=N_("Which game do you know? (default: this server's rules)"),
        rounds=N_("How many rounds to play (0: until it is stopped)"),
        computers=N_("How many computer players to seat"),
        level=N_("How well the computers play"),
    )
    @app_commands.choices(
        level=[app_commands.Choice(name=name, value=level.value) for level, name in LEVEL_NAMES.items()]
    )
    async def practice_command(
        self,
        ctx: Context,
        rules: str | None = None,
        rounds: app_commands.Range[int, 0, 50] | None = None,
        computers: app_commands.Range[int, FEWEST_SEATS - 1, MOST_SEATS - 1] | None = None,
        level: str | None = None,
    ) -> None:
        settings = await self.settings(ctx)
        resume = all(each is None for each in (rules, rounds, computers, level))
        rule_set, chosen = rule_sets.named(settings, rules), Level(level or DEFAULT_LEVEL)
        await self._open(ctx, settings, rule_set, rounds, computers, chosen, resume=resume)

    @pressed(shared_ids.practice)
    async def resume_or_open(self, ctx: Context) -> None:
        await self.practice_command(ctx)

    @pressed(table_ids.practice_with)
    async def practice_with(self, ctx: Context, rules: str, rounds: int, computers: int) -> None:
        settings = await self.settings(ctx)
        rule_set = rule_sets.by_key(settings, rules)
        computers = min(computers, rule_set.options.max_players - 1)
        await self._open(ctx, settings, rule_set, rounds, computers, DEFAULT_LEVEL, in_place=True)

    @pressed(table_ids.replace_practice)
    async def replace_practice(
        self, ctx: Context, open_id: int, rules: str, rounds: int, computers: int, level: Level
    ) -> None:
        settings = await self.settings(ctx)
        rule_set = rule_sets.by_key(settings, rules)
        await self._open(ctx, settings, rule_set, rounds, computers, level, replacing=open_id, in_place=True)

    @pressed(table_ids.practice_again)
    async def again(self, ctx: Context, table_id: int, level: Level) -> None:
        await self.replace_with_rematch(ctx, 0, table_id, level)

    @pressed(table_ids.replace_with_rematch)
    async def replace_with_rematch(self, ctx: Context, open_id: int, table_id: int, level: Level) -> None:
        own = await self.registry.practice.use(ctx.guild_id, ctx.user_id, table_id)
        table = own.table if own else await self.registry.finished(ctx.guild_id, table_id)
        if table.policy.is_practice and not own:
            raise Refusal(Reason.TABLE_CLOSED)
        await open_practice(
            self,
            ctx,
            *practice.again(table, level),
            confirm_id=lambda open_id: table_ids.replace_with_rematch(open_id, table_id, level),
            replacing=open_id,
            in_place=True,
        )

    async def _open(
        self,
        ctx: Context,
        settings: ServerSettings,
        rule_set: RuleSet,
        rounds: int | None,
        computers: int | None,
        level: Level,
        *,
        replacing: int = 0,
        resume: bool = False,
        in_place: bool = False,
    ) -> None:
        options, key = rule_set.options, rule_sets.key_of(settings, rule_set)
        length = practice.USUAL_ROUNDS if rounds is None else rounds
        count = computers or min(practice.USUAL_COMPUTERS, options.max_players - 1)
        setup = lobby.Setup(
            *(rule_set.preset, rule_set.name, options, settings.turn_seconds, settings.rights),
            computers=(level,) * count,
            policy=Policy.PRACTICE,
        )
        await open_practice(
            self,
            ctx,
            setup.of_length(Length(length)),
            confirm_id=lambda open_id: table_ids.replace_practice(open_id, key, length, count, level),
            replacing=replacing,
            resume=resume,
            in_place=in_place,
        )


def practice_id_for(settings: ServerSettings, rules: str | None, rounds: int | None, computers: int) -> str:
    """Return the id of a button that opens a practice table with the options of a `/president start`."""
    if not rules and rounds is None and not computers:
        return shared_ids.practice()
    return table_ids.practice_with(
        rule_sets.key_of(settings, rule_sets.named(settings, rules)),
        practice.USUAL_ROUNDS if rounds is None else rounds,
        max(computers or practice.USUAL_COMPUTERS, FEWEST_SEATS - 1),
    )


def offer_screen(refusal: str, custom_id: str) -> Screen:
    wording = _("Or play against computers now, where only you can see.")
    return note(f"{refusal}\n{wording}", button(_("Practice"), custom_id, Style.BLUE))


_FIRST_SWEEP_SECONDS, _SWEEP_SECONDS = 10 * 60, 6 * 60 * 60


class PracticePlay(TableCog):
    @pressed(table_ids.decline)
    async def decline(self, ctx: Context, table_id: int, decision: int) -> None:
        live = await self.table_at(ctx, table_id)
        await self.act_and_show_hand(ctx, live, lambda table: practice.decline(table, decision))

    @pressed(table_ids.practice_menu)
    async def menu(self, ctx: Context, table_id: int) -> None:
        await self.publisher.hand(await self.table_at(ctx, table_id), ctx.user_id).answer(ctx, menu_screen)

    @pressed(table_ids.ask_to_end_practice)
    async def ask_to_end(self, ctx: Context, table_id: int) -> None:
        await self.publisher.hand(await self.table_at(ctx, table_id), ctx.user_id).answer(ctx, end_screen)

    @pressed(table_ids.end_practice)
    async def end(self, ctx: Context, table_id: int) -> None:
        await self.act_and_show_hand(ctx, await self.table_at(ctx, table_id), practice.stop)

    async def cog_load(self) -> None:
        sweep = self.registry.practice.sweep
        self.scheduler.every(_SWEEP_SECONDS, "old practice tables", sweep, first=_FIRST_SWEEP_SECONDS)
