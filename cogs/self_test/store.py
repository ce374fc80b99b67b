"""This module keeps the last self-test in a file beside the database, since it is about the host's set-up."""

import asyncio
import logging
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bot.db.files import OWNER_ONLY
from cogs.self_test.report import Report

log = logging.getLogger(__name__)


class Leftovers(BaseModel):
    """These are the public things that a test has made and has yet to remove."""

    guild_id: int
    channel_id: int
    message_ids: list[int] = []
    thread_id: int | None = None
    may_delete_thread: bool = False


class SavedTest(BaseModel):
    report: Report
    leftovers: Leftovers | None
    """This is None once the test is over and has cleaned up."""


class SelfTestStore:
    def __init__(self, database: Path) -> None:
        self._file = Path(f"{database.resolve()}.self-test")
        self._writing = asyncio.Lock()

    def read(self) -> SavedTest | None:
        """Return the last test, or None if there is none that can be read."""
        try:
            return SavedTest.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            return None

    async def load(self) -> SavedTest | None:
        return await asyncio.to_thread(self.read)

    async def save(self, test: SavedTest) -> None:
        """Replace the last test. If the disk refuses, the test goes on and its report is still shown."""
        async with self._writing:
            try:
                await asyncio.to_thread(self._write, test.model_dump_json())
            except OSError as error:
                log.warning("Cannot save the self-test in %s: %s", self._file, error.strerror)

    def _write(self, written: str) -> None:
        draft = Path(f"{self._file}.new")
        draft.touch(OWNER_ONLY)
        draft.write_text(written, encoding="utf-8")
        draft.replace(self._file)
