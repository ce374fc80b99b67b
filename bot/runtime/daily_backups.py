"""This module backs the database up once a day, and has the owner told of a failure or a nearly full disk."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum
from pathlib import Path

from bot.db.backup_folder import BackupFolder, Trouble
from bot.db.files import OWNER_ONLY
from bot.durations import DAY, HOUR, WEEK
from bot.runtime.scheduler import Scheduler

log = logging.getLogger(__name__)

SETTLING_SECONDS = 5 * 60
"""No backup is made for this long after a start, when players are coming back to their tables."""
_REMINDER_SECONDS = WEEK
_RECOVERED_MARGIN = 2
"""A disk that was nearly full has recovered with this many times the room, so a wavering one is told once."""


class Alert(Enum):
    """These are the things that the owner is told, each with its headline."""

    BACKUP = "President could not back up its database."
    OLD_BACKUP = "President could not delete an old backup."
    DISK = "President's disk is nearly full."


class ToldAlerts:
    """This remembers when the owner was told of each alert, without the database.

    The time is that of an empty file, which outlasts a restart and can be made on most full disks.
    """

    def __init__(self, database: Path) -> None:
        self._files = {alert: Path(f"{database}.{alert.name.lower()}.told") for alert in Alert}
        self._told_at: dict[Alert, float] = {}
        for alert, file in self._files.items():
            with suppress(OSError):
                self._told_at[alert] = file.stat().st_mtime

    def is_due(self, alert: Alert, now: float) -> bool:
        return alert not in self._told_at or abs(now - self._told_at[alert]) >= _REMINDER_SECONDS

    def note(self, alert: Alert, now: float) -> None:
        self._told_at[alert] = now
        with suppress(OSError):
            self._files[alert].touch(OWNER_ONLY)
            os.utime(self._files[alert], (now, now))

    def forget(self, alert: Alert) -> None:
        if self._told_at.pop(alert, None) is not None:
            with suppress(OSError):
                self._files[alert].unlink()


class DailyBackups:
    """This looks at the backups and the disk every hour. Files are handled in a thread, so no move waits."""

    def __init__(
        self,
        folder: BackupFolder,
        scheduler: Scheduler,
        tell_owner: Callable[[dict[Alert, Trouble]], Awaitable[bool]],
        *,
        enabled: bool,
    ) -> None:
        """`tell_owner` says whether its message arrived. Unless `enabled`, backups are only deleted."""
        self._folder, self._scheduler, self._tell_owner = folder, scheduler, tell_owner
        self._enabled = enabled
        self._told = ToldAlerts(folder.database)

    def start(self) -> None:
        self._scheduler.soon("backups", self._begin)

    async def _begin(self) -> None:
        now = self._scheduler.now()
        await asyncio.to_thread(self._folder.delete_old, now)
        self._scheduler.at(now + SETTLING_SECONDS, "backups", self._run, longest_wait=HOUR)

    async def _run(self) -> float:
        now = self._scheduler.now()
        troubles, again_at = await asyncio.to_thread(self._attend, now)
        for alert, trouble in troubles.items():
            log.error("%s %s %s", alert.value, *trouble)
        news = {alert: trouble for alert, trouble in troubles.items() if self._told.is_due(alert, now)}
        if news and await self._tell_owner(news):
            for alert in news:
                await asyncio.to_thread(self._told.note, alert, now)
        return again_at

    def _attend(self, now: float) -> tuple[dict[Alert, Trouble], float]:
        """Do what is due, and give what is wrong and the time of the next look."""
        folder, again_at = self._folder, now + HOUR
        found = {Alert.OLD_BACKUP: folder.delete_old(now), Alert.BACKUP: None}
        if self._enabled:
            due_at = max((backup.made_at + DAY for backup in folder.backups()), default=now)
            if due_at > now:
                again_at = min(again_at, due_at)
            else:
                found[Alert.BACKUP] = folder.make(now)
                found[Alert.OLD_BACKUP] = folder.delete_old(now)
        if (low := folder.nearly_full()) or not folder.nearly_full(_RECOVERED_MARGIN):
            found[Alert.DISK] = low
        for alert, trouble in found.items():
            if trouble is None:
                self._told.forget(alert)
        troubles = {alert: trouble for alert, trouble in found.items() if trouble}
        return troubles, min(again_at, folder.next_expiry(now) or again_at)
