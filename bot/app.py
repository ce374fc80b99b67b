"""This module builds the bot, by creating its services and wiring them together."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from random import Random, SystemRandom

import discord
from discord import app_commands

from bot.config import Settings, read_settings
from bot.daily.dailies import Dailies
from bot.daily.outages import HEARTBEAT_SECONDS
from bot.daily.par import ParPlayer
from bot.db.backup_folder import BackupFolder, Trouble
from bot.db.database import StorageError
from bot.db.files import delete_old_copies
from bot.db.process_locks import HOW_TO_MEND, claim, shares_database, starting, wal_fault
from bot.runtime.daily_backups import Alert, DailyBackups
from bot.runtime.scheduler import Scheduler
from bot.runtime.timers import BackgroundTasks
from bot.runtime.workers import SearchPool
from bot.store import Store
from bot.tables.registry import TableRegistry
from bot.tables.states import Phase
from bot.tournaments.director import Director
from cogs import FEATURES
from cogs.core.cog import Services
from cogs.core.command_sync import CommandTranslator, sync
from cogs.core.emoji_upload import EmojiUploader
from cogs.core.extensions import Bot, command_group
from cogs.core.router import Router, refuse_old_command
from cogs.delivery.outbox import Outbox
from cogs.delivery.owner_alerts import tell_owner
from cogs.delivery.publisher import TablePublisher
from cogs.delivery.rate_limiter import RateLimiter
from cogs.delivery.services import DeliveryServices

_EDIT_GAP_IN_DELAYS = 3
_GRACE_SECONDS = 3


def create_bot(settings: Settings | None = None, *, rng: Random | None = None) -> Bot:
    """Return a bot that is not yet connected.

    By default it reads its settings from the environment, and shuffles with the system's randomness.
    """
    settings = settings or read_settings().settings()
    bot = Bot(settings)
    store, background = Store(settings.database), BackgroundTasks()

    def now() -> float:
        return discord.utils.utcnow().timestamp()

    scheduler = Scheduler(background, now)
    edit_gap = settings.computer_delay * _EDIT_GAP_IN_DELAYS
    delivery = DeliveryServices(
        bot, RateLimiter(settings.global_limit), scheduler, store, edit_gap, settings.drinking_words
    )
    outbox, monitor = Outbox(delivery), delivery.monitor
    publisher = TablePublisher(delivery, outbox)
    search_pool = SearchPool(settings.workers)

    registry = TableRegistry(
        store.database,
        scheduler,
        rng=rng or SystemRandom(),
        computer_delay=settings.computer_delay,
        search_pool=search_pool,
        reachable=delivery.hears,
        tables_per_server=settings.tables_per_server,
    )
    registry.subscribe(publisher)
    director = Director(store.database, registry, scheduler)
    registry.subscribe(director)
    par_player = ParPlayer(store.daily_days, search_pool, scheduler, settings.computer_delay / 2)
    dailies = Dailies(store.database, registry, search_pool, par_player, scheduler, settings.serves)
    router = Router(publisher, delivery)
    bot.services = Services(
        *(settings, store, registry, publisher, router, director, search_pool, dailies, scheduler),
        delivery,
        outbox,
    )
    bot.tree.add_command(command_group(bot, (cog for name in FEATURES for cog in import_module(name).COGS)))

    @bot.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await router.pressed(interaction)

    def tables_by_phase() -> dict[str, int]:
        counts = Counter(live.table.phase for live in registry)
        return {phase.value: counts[phase] for phase in Phase if phase is not Phase.CLOSED}

    async def heartbeat() -> None:
        if not delivery.shards_down:
            await store.outages.heartbeat(str(settings.shards), now())

    @bot.listen("on_shard_connect")
    @bot.listen("on_shard_resumed")
    async def on_shard_back(_shard_id: int) -> None:
        scheduler.follow_wall_clock()
        scheduler.every(HEARTBEAT_SECONDS, "heartbeat", heartbeat)

    @bot.tree.error
    async def on_command_error(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        # After a refused sync, Discord still offers another version's commands.
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            if interaction.type is discord.InteractionType.application_command:
                await router.attend(interaction, refuse_old_command)
        else:
            await app_commands.CommandTree.on_error(bot.tree, interaction, error)

    async def delete_upgrade_copies() -> float | None:
        return await asyncio.to_thread(delete_old_copies, settings.database, now())

    async def alert_owner(troubles: dict[Alert, Trouble]) -> bool:
        return bot.application_owner_id is not None and await tell_owner(
            delivery, bot.application_owner_id, troubles
        )

    @asynccontextmanager
    async def storage() -> AsyncIterator[None]:
        if shares_database(*settings.shards) and (fault := wal_fault()):
            raise StorageError(f"{fault}. {HOW_TO_MEND}")
        async with AsyncExitStack() as held:
            with starting(settings.database):
                held.enter_context(claim(settings.database, *settings.shards))
                held.push_async_callback(store.database.close)
                await store.database.open()
            if settings.metrics_port:
                from bot.runtime.metrics import monitoring

                await held.enter_async_context(
                    monitoring(bot, tables_by_phase, store.database, monitor.trace, monitor.trouble)
                )
            yield

    @asynccontextmanager
    async def service() -> AsyncIterator[None]:
        try:
            for name in FEATURES:
                if name not in bot.extensions:
                    await bot.load_extension(name)
            await bot.tree.set_translator(CommandTranslator())
            await publisher.start()
            outbox.start()
            EmojiUploader(delivery, publisher.redraw).start()
            await registry.restore(settings.serves)
            await director.restore(settings.serves)
            await dailies.restore()
            scheduler.soon("upgrade copies", delete_upgrade_copies)
            if 0 in settings.shards[0]:  # Only one process can hold a shard, so only one makes backups.
                folder = BackupFolder(settings.database, settings.backup_folder)
                DailyBackups(folder, scheduler, alert_owner, enabled=settings.backups).start()
            scheduler.every(HEARTBEAT_SECONDS, "heartbeat", heartbeat)
            await sync(bot, monitor)
            yield
        finally:
            scheduler.stop()
            await router.finish(_GRACE_SECONDS)
            await background.close(_GRACE_SECONDS)
            publisher.close()
            search_pool.close()

    bot.storage, bot.service = storage, service
    return bot
