"""This module makes, lists and deletes the automatic backups of a database, and checks the room for them."""

import errno
import logging
import os
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from bot.db.backups import back_up
from bot.db.database import StorageError
from bot.db.files import why_unwritable
from bot.durations import DAY

log = logging.getLogger(__name__)

BACKUPS_KEPT = 7
BACKUP_DAYS = 30
"""No backup is kept for longer, even if it is the last one. The privacy policy names the period."""
_MB = 1_000_000
_RESERVE = 50 * _MB
"""A backup leaves this much of its disk free, so that it never takes the room that moves need."""
_LOW_ROOM = 200 * _MB
"""A disk is nearly full with less room than this and two copies of the database."""
_TIME = "%Y-%m-%d-%H%M%S"
_MAKE_ROOM = "Free some space there, or set PRESIDENT_BACKUP_FOLDER to a folder on another disk and restart."


class Trouble(NamedTuple):
    """This is something that the bot's host must mend. Both parts are whole sentences."""

    cause: str
    cure: str


class Backup(NamedTuple):
    made_at: float
    path: Path
    is_current: bool
    """This is False if the database was somewhere else when the backup was made."""
    is_whole: bool


class BackupFolder:
    """This knows the bot's backups by their names, and touches no other file.

    A name ends in a hash of the database's path, so that two bots can share a folder.
    """

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database.absolute()
        self._usual = Path(f"{self.database}.backups")
        self.path = folder.absolute() if folder else self._usual
        self._tag = blake2b(os.fsencode(os.path.realpath(database)), digest_size=3).hexdigest()
        self._name = re.compile(
            re.escape(database.name)
            + r"\.(?P<time>\d{4}-\d\d-\d\d-\d{6})\.(?P<tag>[0-9a-f]{6})\.bak"
            + r"(?P<partial>\.\w{8}\.partial(-wal|-shm|-journal)?)?"
        )

    def backups(self) -> list[Backup]:
        """List the database's whole backups, oldest first."""
        return [each for each in self._found(self.path) if each.is_current and each.is_whole]

    def make(self, now: float) -> Trouble | None:
        """Make and check a backup, or say what prevents that."""
        if trouble := self.obstacle():
            return trouble
        target = (
            self.path / f"{self.database.name}.{datetime.fromtimestamp(now, UTC):{_TIME}}.{self._tag}.bak"
        )
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            back_up(self.database, target)
            os.utime(target, (now, now))
        except OSError as error:
            return self._unwritable(error.strerror or type(error).__name__)
        except StorageError as error:
            if error.full or getattr(error.__cause__, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                return Trouble(str(error), _MAKE_ROOM)
            cure = "Run `president doctor`. If the database is damaged, restore a backup (docs/backups.md)."
            return Trouble(str(error), cure)
        log.info("Backed up the database to %s", target)
        return None

    def obstacle(self) -> Trouble | None:
        """Say what is known to prevent a backup, without trying one."""
        if os.access(self.path, os.F_OK) and not self.path.is_dir():
            return self._unwritable("it is not a folder")
        if cause := why_unwritable(self.path / "backup"):
            return self._unwritable(cause)
        if (free := _free_bytes(self.path)) < (needed := self._size() + _RESERVE):
            cause = f"The disk of {self.path} has {free // _MB} MB free, and a backup needs {needed // _MB}."
            return Trouble(cause, _MAKE_ROOM)
        return None

    def nearly_full(self, margin: float = 1) -> Trouble | None:
        """Say if the database's disk or the backups' has little room left. `margin` asks for more room."""
        for folder, cure in (
            (self.database.parent, "Free some space there. On a full disk no move can be made."),
            (self.path, _MAKE_ROOM),
        ):
            if (free := _free_bytes(folder)) < (_LOW_ROOM + 2 * self._size()) * margin:
                return Trouble(f"The disk of {folder} has only {free // _MB} MB free.", cure)
        return None

    def delete_old(self, now: float) -> Trouble | None:
        """Delete the backups that are too old or too many, and what an interrupted one left.

        The usual folder is cleared too, since it may hold backups from before another was chosen.
        """
        trouble, surplus = None, self.backups()[:-BACKUPS_KEPT]
        for backup in self._everywhere():
            is_leftover = backup.is_current and not backup.is_whole
            try:
                if is_leftover or backup in surplus or now >= _expiry(backup):
                    backup.path.unlink(missing_ok=True)
                    log.info("Deleted the old backup %s", backup.path)
                elif backup.made_at > now + 1:  # Putting the clock back must not make a backup last longer.
                    os.utime(backup.path, (now, now))
            except OSError as error:
                cause = f"{backup.path} cannot be deleted: {error.strerror}."
                trouble = Trouble(cause, "Delete it yourself, and let the bot's user write in its folder.")
        return trouble

    def next_expiry(self, now: float) -> float | None:
        return min((at for at in map(_expiry, self._everywhere()) if at > now), default=None)

    def _everywhere(self) -> list[Backup]:
        return [each for folder in {self.path, self._usual} for each in self._found(folder)]

    def _found(self, folder: Path) -> list[Backup]:
        try:
            entries = list(os.scandir(folder))
        except OSError:
            return []
        found = []
        for entry in entries:
            with suppress(OSError, ValueError):  # The file has just gone, or its name holds no real date.
                if (name := self._name.fullmatch(entry.name)) and entry.is_file(follow_symlinks=False):
                    named = datetime.strptime(name["time"], _TIME).replace(tzinfo=UTC).timestamp()
                    made_at = min(named, entry.stat().st_mtime)
                    found.append(Backup(made_at, Path(entry), name["tag"] == self._tag, not name["partial"]))
        return sorted(found)

    def _size(self) -> int:
        size = 0
        for ending in ("", "-wal"):
            with suppress(OSError):
                size += Path(f"{os.path.realpath(self.database)}{ending}").stat().st_size
        return size

    def _unwritable(self, cause: str) -> Trouble:
        cure = "Let the bot's user write in that folder, or change PRESIDENT_BACKUP_FOLDER and restart."
        if "INVOCATION_ID" in os.environ:  # systemd sets this for a service.
            cure += " Under systemd the folder must also be in the unit's ReadWritePaths (docs/hosting.md)."
        return Trouble(f"{self.path} cannot be written: {cause}.", cure)


def _expiry(backup: Backup) -> float:
    return backup.made_at + BACKUP_DAYS * DAY


def _free_bytes(folder: Path) -> int:
    """Give the room on the disk that holds a folder, or that would hold it once it is made."""
    for path in (folder, *folder.parents):
        with suppress(OSError):
            return shutil.disk_usage(path).free
    return 0
