"""Opening a practice table, or coming back to one."""

import discord
from discord import app_commands

from bot.model.match_length import Length
from bot.model.server_settings import RuleSet, ServerSettings
from bot.storage.matches import Place
from bot.tables import lobby, practice
from bot.tables.policy import Policy
from bot.tables.refusals import Reason, Refusal
from bot.text import rule_sets
from bot.text.computers import LEVEL_NAMES
from bot.text.locales import N_, _
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.components import Screen, Style, button, note
from cogs.core.context import Context
from cogs.core.decorators import completes, pressed, slash
from cogs.lobby import ids
from cogs.table_screens import table_ids
from engine.options import FEWEST_SEATS, MOST_SEATS, PRESETS
from engine.players import DEFAULT_LEVEL, Level


class PracticeLobby(BaseCog):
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
        setup = _setup(
            settings, rule_sets.named(settings, rules), rounds, computers, Level(level or DEFAULT_LEVEL)
        )
        await self._open(ctx, setup, resume=all(each is None for each in (rules, rounds, computers, level)))

    @completes("practice", "rules")
    async def complete_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await self.rule_choices(interaction, typed)

    @pressed(shared_ids.practice)
    async def resume_or_open(self, ctx: Context) -> None:
        await self.practice_command(ctx)

    @pressed(ids.practice_with)
    async def practice_with(self, ctx: Context, rules: str, rounds: int, computers: int) -> None:
        settings = await self.settings(ctx)
        rule_set = (
            RuleSet(preset=rules) if rules in PRESETS else settings.find(int(rules)) or settings.default
        )
        computers = min(computers, rule_set.options.max_players - 1)
        await self._open(ctx, _setup(settings, rule_set, rounds, computers, DEFAULT_LEVEL), in_place=True)

    @pressed(table_ids.practice_again)
    async def again(self, ctx: Context, table_id: int, level: Level) -> None:
        own = await self.registry.practice.use(ctx.guild_id, ctx.user_id, table_id)
        table = own.table if own else await self.registry.finished(ctx.guild_id, table_id)
        if table.policy.is_practice and not own:
            raise Refusal(Reason.TABLE_CLOSED)
        await self._open(ctx, *practice.again(table, level), in_place=True)

    async def _open(
        self,
        ctx: Context,
        setup: lobby.Setup,
        given: practice.Given | None = None,
        *,
        resume: bool = False,
        in_place: bool = False,
    ) -> None:
        await self.require_not_barred(ctx)
        place, person = Place(ctx.guild_id, ctx.channel_id), await self.person(ctx)
        live = await self.registry.practice.open(place, person, setup, given, resume=resume)
        await self.show_practice(ctx, live, in_place=in_place)


def _setup(
    settings: ServerSettings, rule_set: RuleSet, rounds: int | None, computers: int | None, level: Level
) -> lobby.Setup:
    options = rule_set.options
    count = computers or min(practice.USUAL_COMPUTERS, options.max_players - 1)
    setup = lobby.Setup(
        *(rule_set.preset, rule_set.name, options, settings.turn_seconds, settings.rights, (level,) * count),
        policy=Policy.PRACTICE,
    )
    return setup.of_length(Length(practice.USUAL_ROUNDS if rounds is None else rounds))


def asked_for(settings: ServerSettings, rules: str | None, rounds: int | None, computers: int) -> str:
    """The id of a button that opens, as practice, what `/president start` was asked for."""
    if not rules and rounds is None and not computers:
        return shared_ids.practice()
    rule_set = rule_sets.named(settings, rules)
    return ids.practice_with(
        str(rule_set.id) if rule_set in settings.rule_sets else rule_set.preset,
        practice.USUAL_ROUNDS if rounds is None else rounds,
        max(computers or practice.USUAL_COMPUTERS, FEWEST_SEATS - 1),
    )


def offer_screen(refusal: str, custom_id: str) -> Screen:
    told = _("Or play against computers now, where only you can see.")
    return note(f"{refusal}\n{told}", button(_("Practice"), custom_id, Style.BLUE))
