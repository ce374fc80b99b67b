"""An operator's backup, which never writes over anything."""

import os
import sqlite3
from pathlib import Path

from bot.storage.copying import copy
from bot.storage.database import StorageError
from bot.storage.integrity import require_data


def back_up(database: Path, target: Path) -> None:
    require_data(database)
    try:
        if str(target.resolve()) in (
            f"{database.resolve()}{end}" for end in ("", "-wal", "-shm", "-journal")
        ):
            raise StorageError(f"{target} is the database itself. Name another file.")
        if target.is_dir():
            raise StorageError(f"{target} is a folder. Name a file in it, such as {target / 'backup.db'}.")
        if os.path.lexists(target):
            raise StorageError(f"{target} already exists. Name a new file, or delete that one first.")
        copy(database, target)
    except OSError as error:
        raise StorageError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise StorageError(f"Cannot copy {database} to {target}: {error}.") from error
