import os
import subprocess
import sys
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tools.studio import launch_chromium

ROOT = Path(__file__).parents[2]
# A shell's background job ignores Ctrl+C, and so would its children.
MAIN = "import signal as s; s.signal(s.SIGINT, s.default_int_handler); from bot.cli import main; main()"


@pytest.fixture
def start_demo(tmp_path):
    """Starts `president demo`, away from any `.env` file."""
    started = []

    def start(*arguments, delay=0.05):
        command = [sys.executable, "-c", MAIN, "demo", "--no-browser"]
        process = subprocess.Popen(
            [*command, *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(ROOT), "PRESIDENT_COMPUTER_DELAY": str(delay)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    """Started once, so the tests that use it share its event loop."""
    async with async_playwright() as playwright:
        launched = await launch_chromium(playwright)
        yield launched
        await launched.close()


@pytest_asyncio.fixture(loop_scope="session")
async def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        await context.close()


@pytest_asyncio.fixture(loop_scope="session")
async def page(browser):
    opened = await browser.new_page(viewport={"width": 1000, "height": 1000})
    opened.set_default_timeout(20_000)
    return opened
