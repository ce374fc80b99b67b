"""The demo, in this process, on a touch screen 390 pixels wide."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

from playwright.async_api import expect

from bot.cli.demo.server import demo

expect.set_options(timeout=20_000)


class Phone:
    def __init__(self, page, running=None):
        """`running` is the demo, if it is in this process."""
        self.page, self.demo, self.bot = page, running, running and running.env.bot
        self.box = page.locator("#channel-composer-input")
        self.send = page.locator("#send-message")
        self.messages = page.locator(".channel-message")
        self.answer = self.messages.filter(has_text="Only you can see this").last

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready", polling=50)

    async def tap(self, target):
        await target.tap()
        await self.settled()

    async def press(self, label, within=None):
        await self.tap((within or self.page).get_by_role("button", name=label, exact=True).last)

    async def type(self, text):
        await self.box.fill(text)
        await self.tap(self.send)

    async def pick_command(self, name):
        await self.box.fill("/")
        await self.page.locator(".command-entry").get_by_text(f"/{name}", exact=True).tap()

    async def suggestion(self, label):
        await self.page.locator(".command-suggestion-label").get_by_text(label, exact=True).tap()

    async def choose(self, menu, label):
        await menu.tap()
        await self.tap(self.page.get_by_role("option").filter(has=self.page.get_by_text(label, exact=True)))

    def commands_sent(self):
        """The name and the options of each command that reached the bot."""
        return [
            (i.command.qualified_name, dict(iter(i.namespace)))
            for i in self.interactions
            if i.type.name == "application_command"
        ]

    def hear_interactions(self):
        self.interactions, answer = [], self.bot.on_interaction

        @self.bot.event
        async def on_interaction(interaction):
            self.interactions.append(interaction)
            await answer(interaction)


async def touch_screen(browser):
    page = await browser.new_page(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    page.set_default_timeout(20_000)
    return page


@asynccontextmanager
async def open_phone(browser, history=False):
    page = await touch_screen(browser)
    faults = []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: "127.0.0.1" in request.url or faults.append(request.url))
    async with demo(rng=Random(1), history=history) as running:
        phone = Phone(page, running)
        phone.hear_interactions()
        clock = asyncio.create_task(running.preview.follow())
        try:
            await page.goto(running.preview.url)
            await phone.settled()
            yield phone
        finally:
            async with running.preview.lock:
                clock.cancel()
    assert not faults
