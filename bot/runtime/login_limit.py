"""This module spaces out gateway logins, so that a crash loop never makes Discord reset the token."""

import asyncio
import logging
import time
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from bot.db.files import OWNER_ONLY
from bot.durations import DAY

log = logging.getLogger(__name__)


FREE_LOGINS = 300


def seconds_to_wait(logins: Sequence[float], shards: int, now: float) -> float:
    """Give the seconds for which a start must wait, so that a crash loop stays under Discord's limit.

    Each login beyond the day's free ones adds a second for each shard to the gap between starts. A loop of
    instant crashes then reaches about 715 logins in a day, and waits at most 7 minutes for each shard.
    """
    excess = sum(at > now - DAY for at in logins) - FREE_LOGINS
    return max(max(logins) + min(excess * shards, DAY) - now, 0) if excess > 0 else 0


class LoginLimit:
    """This keeps the times of the last day's logins in a file that all the processes on a database share."""

    def __init__(self, database: Path) -> None:
        self._file = Path(f"{database.resolve()}.logins")

    async def wait_turn(self, shards: int) -> None:
        """Wait until these shards may log in, and count their logins."""
        while wait := await asyncio.to_thread(self._take, shards, patient=True):
            log.warning(
                "Waiting %.0f s to connect: there have been over %d gateway logins in a day, and at 1,000 "
                "Discord resets the token. Look above for why the bot keeps restarting.",
                max(wait, 1),
                FREE_LOGINS,
            )
            await asyncio.sleep(wait)

    async def count_one(self) -> None:
        await asyncio.to_thread(self._take, 1, patient=False)

    def _take(self, shards: int, *, patient: bool) -> float:
        try:
            with FileLock(f"{self._file}.lock", mode=OWNER_ONLY):
                now = time.time()
                logins = self._read(now)
                if patient and (wait := seconds_to_wait(logins, shards, now)):
                    return wait
                draft = Path(f"{self._file}.new")
                draft.touch(OWNER_ONLY)
                draft.write_text("".join(f"{at}\n" for at in logins + [int(now)] * shards), encoding="ascii")
                draft.replace(self._file)
        except OSError as error:
            log.warning("Cannot count logins in %s: %s", self._file, error.strerror)
        return 0

    def _read(self, now: float) -> list[int]:
        words = self._file.read_bytes().split() if self._file.exists() else []
        # Times ahead of a clock that was put back would otherwise hold up every start.
        return [int(word) for word in words if word.isdigit() and now - DAY < int(word) <= now + 60]
