"""The only wiring: builds the bot from its parts."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random, SystemRandom

import discord
from discord import app_commands

from bot.client import President
from bot.config import Settings, read_settings
from bot.storage.claim import claim, shares_database, starting
from bot.storage.store import Store
from bot.storage.wal_fault import HOW_TO_MEND, wal_fault
from bot.syncing import sync
from bot.tables.hall import Hall
from bot.tables.thinking import Thinkers
from bot.tables.timers import Background
from cogs.boards import Boards
from cogs.decree import Decrees
from cogs.delivery.courier import Courier
from cogs.delivery.pacer import Pacer
from cogs.delivery.writer import Outlet
from cogs.desk import Desk
from cogs.editor import Editor
from cogs.guide import Guide
from cogs.history import History
from cogs.hosting import Hosting
from cogs.house import House
from cogs.lobby import Lobby
from cogs.locales import N_
from cogs.locales.commands import Descriptions
from cogs.old_commands import refuse_old_command
from cogs.play import Play
from cogs.privacy import Privacy
from cogs.seats import Seats
from cogs.server import Server
from cogs.settings import PlayerSettings
from cogs.topic import Services, Topic
from cogs.tutorial import Tutorial
from cogs.typed_play import TypedPlay
from cogs.watch import Watch

log = logging.getLogger(__name__)

_TOPICS: tuple[type[Topic], ...] = (
    Lobby,
    Play,
    TypedPlay,
    Seats,
    Hosting,
    Guide,
    Tutorial,
    House,
    Editor,
    Server,
    Decrees,
    PlayerSettings,
    Boards,
    History,
    Privacy,
    Watch,
)
_EDIT_GAP_IN_DELAYS = 3
_GRACE_SECONDS = 3


def create_bot(settings: Settings | None = None, *, rng: Random | None = None) -> President:
    """An unconnected bot. By default it reads the environment, and deals from the system's randomness."""
    settings = settings or read_settings().settings()
    bot = President(settings)
    store, background = Store(settings.database), Background()
    edit_gap = settings.computer_delay * _EDIT_GAP_IN_DELAYS
    courier = Courier(
        Outlet(
            bot, Pacer(settings.global_limit), background, store.matches, edit_gap, settings.drinking_words
        )
    )
    traffic = courier.outlet.traffic
    bot.http.http_trace = traffic.trace
    thinkers = Thinkers(settings.workers)
    hall = Hall(
        store,
        courier,
        background,
        now=lambda: discord.utils.utcnow().timestamp(),
        rng=rng or SystemRandom(),
        computer_delay=settings.computer_delay,
        thinkers=thinkers,
        reachable=courier.outlet.hears,
        tables_per_server=settings.tables_per_server,
    )
    desk = Desk(courier)
    topics = [topic(Services(settings, store, hall, courier, desk)) for topic in _TOPICS]
    group = app_commands.Group(name="president", description=N_("Play President or Daifugo"))
    for topic in topics:
        topic.attach(group)
    bot.tree.add_command(group)

    @bot.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await desk.pressed(interaction)

    @bot.tree.error
    async def on_command_error(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        # After a refused sync, Discord still offers another version's commands.
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            if interaction.type is discord.InteractionType.application_command:
                await desk.attend(interaction, refuse_old_command)
        else:
            await app_commands.CommandTree.on_error(bot.tree, interaction, error)

    @asynccontextmanager
    async def storage() -> AsyncIterator[None]:
        if shares_database(*settings.shards) and (fault := wal_fault()):
            log.warning("%s. %s", fault, HOW_TO_MEND)
        async with AsyncExitStack() as held:
            with starting(settings.database):
                held.enter_context(claim(settings.database, *settings.shards))
                held.push_async_callback(store.database.close)
                await store.database.open()
            if settings.metrics_port:
                from bot.monitoring import monitoring

                await held.enter_async_context(monitoring(bot, hall, store.database, traffic))
            yield

    @asynccontextmanager
    async def service() -> AsyncIterator[None]:
        try:
            for topic in topics:
                await bot.add_cog(topic, override=True)
            await bot.tree.set_translator(Descriptions())
            courier.start()
            await hall.restore(settings.serves)
            await sync(bot, traffic)
            yield
        finally:
            hall.stop_timers()
            await desk.finish(_GRACE_SECONDS)
            await background.close(_GRACE_SECONDS)
            hall.stop_timers()
            courier.close()
            thinkers.close()

    bot.storage, bot.service = storage, service
    return bot
