"""A command on a real pseudo-terminal, which can reach nothing but the stand-in."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

_ROOT = Path(__file__).parents[2]
# A test run that was started in the background ignores Ctrl+C, and the command would inherit that.
_TAKE_THE_TERMINAL = (
    "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); "
    "os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"
)
PRESIDENT = (sys.executable, "-c", "from bot.cli import main; main()")
CTRL_C = "\x03"


class Terminal:
    """`screen` is all that a person has seen on it, with what it echoed of their typing."""

    def __init__(self, discord, folder, *command, **settings):
        assert discord.open, "with no stand-in, the command would go to the real Discord"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "PRESIDENT_"))}
        addresses = {"DISCORD_API_URL": discord.api_url, "DISCORD_GATEWAY_URL": discord.gateway.url}
        self._environment = inherited | {"PYTHONPATH": str(_ROOT)} | addresses | settings
        self._folder, self._command = folder, command
        self._output, self._seen, self._closed = b"", 0, False

    async def __aenter__(self):
        self._keyboard, theirs = os.openpty()
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _TAKE_THE_TERMINAL, *self._command),
            cwd=self._folder,
            env=self._environment,
            stdin=theirs,
        )
        os.close(theirs)
        asyncio.get_running_loop().add_reader(self._keyboard, self._read)
        return self

    async def __aexit__(self, *_):
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        await self._process.wait()
        asyncio.get_running_loop().remove_reader(self._keyboard)
        os.close(self._keyboard)

    @property
    def screen(self):
        return self._output.decode(errors="replace").replace("\r\n", "\n")

    async def until(self, holds, seconds=120):
        for _ in range(seconds * 50):
            if holds() or self._closed:
                break
            await asyncio.sleep(0.02)
        assert holds(), self.screen

    async def answer(self, question, keys):
        """Wait for a question that ends the screen, and type."""
        await self.until(lambda: question in self.screen[self._seen :] and self.screen.endswith(": "))
        self._seen = len(self.screen)
        self.type(keys)

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    async def status(self):
        await self.until(lambda: self._closed)
        return await self._process.wait()

    def _read(self):
        try:
            read = os.read(self._keyboard, 4096)
        except OSError:  # This is how Linux says that the command has gone.
            read = b""
        self._output += read
        if not read:
            self._closed = True
            asyncio.get_running_loop().remove_reader(self._keyboard)
