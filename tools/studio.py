"""This module opens the demo in a browser with seeded deals, for a script to play and photograph."""

import io
import shutil
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from typing import Any, cast

import discord
import simcord
from PIL import Image
from playwright.async_api import Browser, Page, Playwright, async_playwright
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.cli.demo.server import Demo, demo
from bot.text.locales import ENGLISH, spoken
from cogs.core.cog import Services
from cogs.core.extensions import Bot
from tools.reading import discord_locale, has_words, in_english

WIDTHS = {"desktop": 760, "phone": 390}

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy")
_SEED = 3
_MOST_STEPS = 1000
_DRAWN = """changed => simcordPreview.ready
    && Date.parse(simcordPreview.publication.publishedAt) >= changed
    && [...document.querySelectorAll('img.custom-emoji')].every(face => face.naturalWidth > 0)"""
_RING = "position: relative; z-index: 1; box-shadow: 0 0 0 4px #ffd83d !important"
_WITHOUT_CHROME = """
    .preview-toolbar, .channel-header, .channel-composer, .history-button { display: none !important }
    #channel-message-list { padding-block: 12px }
"""


def buttons(message: Message) -> list[dict[str, Any]]:
    parts = walk_components(message.components)
    return [part for part in parts if part["type"] == discord.ComponentType.button.value]


def labels(message: Message) -> list[str]:
    """List the labels of a message's enabled buttons, in English whatever the screen's language."""
    return [in_english(button["label"])[0] for button in buttons(message) if not button.get("disabled")]


def is_called(shown: str, label: str) -> bool:
    return label == shown or label in in_english(shown)


def id_of(label: str, on: Message) -> str:
    return str(next(button["custom_id"] for button in buttons(on) if is_called(button["label"], label)))


def plays(message: Message) -> list[str]:
    green = discord.ButtonStyle.green.value
    return [button["label"] for button in buttons(message) if button["style"] == green]


def says(message: Message, words: str) -> bool:
    return any(has_words(part.get("content", ""), words) for part in walk_components(message.components))


@dataclass
class Studio:
    """A studio drives the demo, and shows it as its first member sees it."""

    demo: Demo
    page: Page
    shots: dict[str, dict[str, Image.Image]] = field(default_factory=dict)
    devices: Sequence[str] = tuple(WIDTHS)
    _pressed: simcord.InteractionResult | None = None

    def _messages(self) -> list[Message]:
        stored = self.demo.env.backend.messages[self.demo.channel.id]
        return [stored[key] for key in sorted(stored)]

    @property
    def table(self) -> Message:
        """Return the newest public message that has a coloured panel."""
        public = (message for message in reversed(self._messages()) if not message.is_ephemeral)
        return next(message for message in public if message.components[0].get("accent_color"))

    @property
    def services(self) -> Services:
        return cast(Bot, self.demo.env.bot).services

    @property
    def newest(self) -> Message:
        return self._messages()[-1]

    @property
    def hand(self) -> Message:
        return self.private(0)

    def private(self, who: int) -> Message:
        """Return a member's newest private message."""
        viewer = self.demo.humans[who].id
        return next(m for m in reversed(self._messages()) if m.is_ephemeral and m.visible_to(viewer))

    async def wait(self, seconds: float = 0.1) -> None:
        async with self.demo.preview.lock:
            await self.demo.env.advance_time(seconds)

    async def slash(self, command: str, **options: Any) -> Message:
        """Type a command, and return the newest message."""
        async with self.demo.preview.lock:
            await self.demo.humans[0].slash(self.demo.channel, f"president {command}", **options)
        await self.wait()
        return self._messages()[-1]

    async def press(self, label: str, on: Message, who: int = 0) -> Message:
        """Press a button, and return that member's newest private message."""
        custom_id = id_of(label, on)
        async with self.demo.preview.lock:
            message = simcord.ResponseMessage(self.demo.env, on)
            self._pressed = await self.demo.humans[who].click(message, custom_id=custom_id)
        await self.wait()
        return self.private(who)

    async def submit(self, typed: str) -> Message:
        """Fill in the form that the first member's last press opened."""
        assert self._pressed
        async with self.demo.preview.lock:
            await self.demo.humans[0].submit_modal(self._pressed, {"text": typed})
        await self.wait()
        return self.hand

    async def pick(self, placeholder: str, label: str) -> Message:
        """Choose in a menu of the first member's newest private message."""
        parts = walk_components(self.hand.components)
        menu = next(part for part in parts if is_called(part.get("placeholder", ""), placeholder))
        value = next(option["value"] for option in menu["options"] if is_called(option["label"], label))
        return await self.select([value], menu["custom_id"])

    async def select(self, values: Sequence[Any], custom_id: str | None = None) -> Message:
        """Choose values, members or channels in a menu of the first member's newest private message."""
        async with self.demo.preview.lock:
            message = simcord.ResponseMessage(self.demo.env, self.hand)
            await self.demo.humans[0].select(message, values, custom_id=custom_id)
        return self.hand

    async def play_until(self, reached: Callable[[], bool], people: int = 2) -> None:
        """Let the first `people` members make the first move on offer, until `reached` is true."""
        for _ in range(_MOST_STEPS):
            if reached():
                return
            for who in range(people):
                hand = self.private(who)
                others = [label for label in labels(hand) if label.startswith(("Give", "Next round"))]
                passing = ["Pass"] if "Pass" in labels(hand) else []
                if offered := plays(hand) or others or passing:
                    await self.press(offered[0], hand, who)
                    break
            else:
                await self.wait(1)
        raise RuntimeError("The match did not reach that screen. Try another seed.")

    async def picture(self, width: int, *messages: Message, tapped: str | None = None) -> Image.Image:
        """Photograph some messages. The last one's button with the label `tapped` gets a ring."""
        shown = ", ".join(f'[data-message-id="{message.id}"]' for message in messages)
        await self.page.set_viewport_size({"width": width, "height": 1600})
        async with self.demo.preview.lock:
            changed = datetime.now(UTC)
            await self.demo.preview.refresh()
        await self.page.wait_for_function(_DRAWN, arg=int(changed.timestamp() * 1000))
        style = f"#channel-message-list > :not({shown}), .message-edited-compact {{ display: none }}"
        if tapped:
            last = self.page.locator(f'[data-message-id="{messages[-1].id}"]')
            key = await last.get_by_role("button", name=tapped, exact=True).get_attribute("data-control-key")
            style += f' [data-control-key="{key}"] {{ {_RING} }}'
        sheet = await self.page.add_style_tag(content=style)
        png = await self.page.locator("#channel-message-list").screenshot()
        await sheet.evaluate("sheet => sheet.remove()")
        return Image.open(io.BytesIO(png)).convert("RGB")

    async def shoot(self, name: str, *messages: Message) -> None:
        for device in self.devices:
            self.shots.setdefault(device, {})[name] = await self.picture(WIDTHS[device], *messages)


async def launch_chromium(playwright: Playwright) -> Browser:
    # The headless shell is preferred, since full Chromium loads its windows and menus for every page.
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    # The GPU is off because Chromium would emulate a missing one, which is slower than drawing directly.
    return await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@asynccontextmanager
async def open_studio(
    scale: float = 1, names: Sequence[str] = NAMES, rng: Random | None = None
) -> AsyncIterator[Studio]:
    async with async_playwright() as playwright, demo(names, rng=rng or Random(_SEED)) as running:
        if spoken() != ENGLISH:
            running.preview.locale = discord_locale(spoken())  # Discord words the countdowns itself.
        browser = await launch_chromium(playwright)
        page = await browser.new_page(device_scale_factor=scale, bypass_csp=True)
        await page.clock.set_fixed_time(0)  # A fixed clock holds the countdowns still.
        await page.goto(running.preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        await page.add_style_tag(content=_WITHOUT_CHROME)
        yield Studio(running, page)
        await browser.close()


async def seat_everyone(studio: Studio, rules: str = "daifugo", rounds: int = 3) -> None:
    await studio.slash("start", rules=rules, rounds=rounds, computers=2)
    await studio.press("Join", studio.table, who=1)


async def reach_a_choice(studio: Studio) -> None:
    await studio.play_until(lambda: says(studio.hand, "Beat") and 3 <= len(plays(studio.hand)) <= 5)
