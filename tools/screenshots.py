"""Pictures of the bot, taken from the demo with seeded deals.

`python -m tools.screenshots` redraws the README's pictures. With `--all DIR` it saves every screen at desktop
and phone width instead, and a contact sheet for each width.

To add a screen, reach it in one of the `TOURS` and `shoot` it.
"""

import argparse
import asyncio
import io
import shutil
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord
from PIL import Image, ImageDraw, ImageFont
from playwright.async_api import Page, async_playwright
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.cli.demo.server import Demo, demo
from cogs.help.lessons import LESSONS
from cogs.table_screens.card_codes import move_code
from engine.moves import parse_move
from tools.tournament_tour import tour_of_a_tournament

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WIDTHS = {"desktop": 760, "phone": 390}

_NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy")
_SEED = 3
_MOST_STEPS = 1000
_SHEET_WIDTH, _GAP, _CAPTION = 2400, 16, 30
_DRAWN = """changed => simcordPreview.ready
    && Date.parse(simcordPreview.publication.publishedAt) >= changed
    && [...document.querySelectorAll('img.custom-emoji')].every(face => face.naturalWidth > 0)"""
_WITHOUT_CHROME = """
    .preview-toolbar, .channel-header, .channel-composer, .history-button { display: none !important }
    #channel-message-list { padding-block: 12px }
"""


def buttons(message: Message) -> list[dict[str, Any]]:
    parts = walk_components(message.components)
    return [part for part in parts if part["type"] == discord.ComponentType.button.value]


def labels(message: Message) -> list[str]:
    return [button["label"] for button in buttons(message) if not button.get("disabled")]


def plays(message: Message) -> list[str]:
    green = discord.ButtonStyle.green.value
    return [button["label"] for button in buttons(message) if button["style"] == green]


def says(message: Message, words: str) -> bool:
    return any(words in part.get("content", "") for part in walk_components(message.components))


@dataclass
class Studio:
    """The demo, seen through its first member's eyes."""

    demo: Demo
    page: Page
    shots: dict[str, dict[str, Image.Image]] = field(default_factory=dict)

    def _messages(self) -> list[Message]:
        stored = self.demo.env.backend.messages[self.demo.channel.id]
        return [stored[key] for key in sorted(stored)]

    @property
    def table(self) -> Message:
        """The newest public panel."""
        public = (message for message in reversed(self._messages()) if not message.is_ephemeral)
        return next(message for message in public if message.components[0].get("accent_color"))

    @property
    def hand(self) -> Message:
        return self.private(0)

    def private(self, who: int) -> Message:
        """A member's newest private message."""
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
        custom_id = next(button["custom_id"] for button in buttons(on) if button["label"] == label)
        async with self.demo.preview.lock:
            await self.demo.humans[who].click(simcord.ResponseMessage(self.demo.env, on), custom_id=custom_id)
        await self.wait()
        return self.private(who)

    async def pick(self, placeholder: str, label: str) -> Message:
        """Choose in a menu of the first member's newest private message."""
        menu = next(p for p in walk_components(self.hand.components) if p.get("placeholder") == placeholder)
        value = next(option["value"] for option in menu["options"] if option["label"] == label)
        async with self.demo.preview.lock:
            message = simcord.ResponseMessage(self.demo.env, self.hand)
            await self.demo.humans[0].select(message, [value], custom_id=menu["custom_id"])
        return self.hand

    async def play_until(self, reached: Callable[[], bool], people: int = 2) -> None:
        """The members at the table make the first move on offer."""
        for _ in range(_MOST_STEPS):
            if reached():
                return
            for who in range(people):
                hand = self.private(who)
                others = [label for label in labels(hand) if label.startswith(("Give", "Next round"))]
                if offered := plays(hand) or others or ["Pass"] * ("Pass" in labels(hand)):
                    await self.press(offered[0], hand, who)
                    break
            else:
                await self.wait(1)
        raise RuntimeError("The match did not reach that screen. Try another seed.")

    async def picture(self, width: int, *messages: Message) -> Image.Image:
        shown = ", ".join(f'[data-message-id="{message.id}"]' for message in messages)
        await self.page.set_viewport_size({"width": width, "height": 1600})
        async with self.demo.preview.lock:
            changed = datetime.now(UTC)
            await self.demo.preview.refresh()
        await self.page.wait_for_function(_DRAWN, arg=int(changed.timestamp() * 1000))
        style = f"#channel-message-list > :not({shown}) {{ display: none }}"
        sheet = await self.page.add_style_tag(content=style)
        png = await self.page.locator("#channel-message-list").screenshot()
        await sheet.evaluate("sheet => sheet.remove()")
        return Image.open(io.BytesIO(png)).convert("RGB")

    async def shoot(self, name: str, *messages: Message) -> None:
        for device, width in WIDTHS.items():
            self.shots.setdefault(device, {})[name] = await self.picture(width, *messages)


@asynccontextmanager
async def open_studio(scale: float = 1, names: Sequence[str] = _NAMES) -> AsyncIterator[Studio]:
    async with async_playwright() as playwright, demo(names, rng=Random(_SEED)) as running:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(device_scale_factor=scale, bypass_csp=True)
        await page.clock.set_fixed_time(0)  # Holds the countdowns still.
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


async def tour(studio: Studio) -> None:
    """Every screen, in the order in which a match meets them."""
    await seat_everyone(studio)
    await studio.shoot("lobby", studio.table)
    await studio.shoot("host-rules", await studio.press("Rules", studio.table))
    await studio.press("Deal", studio.table)
    await studio.shoot("table-dealt", studio.table)
    await studio.play_until(lambda: says(studio.hand, "Pile:"))
    await studio.shoot("hand-waiting", studio.hand)
    await reach_a_choice(studio)
    await studio.shoot("table", studio.table)
    await studio.shoot("hand-on-turn", studio.hand)
    picker = await studio.press("Choose cards", studio.hand)
    await studio.shoot("choose-cards", await studio.press(labels(picker)[-2], picker))
    await studio.shoot("refusal", await studio.slash("play", cards=labels(studio.hand)[0]))
    await studio.slash("hand")
    await studio.play_until(lambda: says(studio.hand, "You lead"))
    await studio.shoot("hand-leading", studio.hand)
    await studio.play_until(lambda: "Next round" in labels(studio.table))
    await studio.shoot("round-result", studio.table)
    await studio.play_until(lambda: says(studio.hand, "🔁"))
    await studio.shoot("exchange", studio.table, studio.hand)
    await studio.play_until(lambda: "Rematch" in labels(studio.table))
    await studio.shoot("winner", studio.table)
    for command in ("rules", "help", "decrees", "settings"):
        await studio.shoot(command, await studio.slash(command))
    await seat_everyone(studio, "tycoon", rounds=10)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: says(studio.hand, "Give"))
    await studio.shoot("exchange-choice", studio.hand)


async def tour_of_the_house(studio: Studio) -> None:
    await studio.shoot("server", await studio.slash("server"))
    await studio.shoot("roles", await studio.press("Roles", studio.hand))
    await studio.shoot("monthly", await studio.press("Monthly seasons", await studio.slash("server")))
    await studio.press("Edit", await studio.slash("decrees"))
    await studio.pick("Start from a preset", "Party")
    await studio.press("Off", await studio.pick("Change options", "Locks"))
    await studio.shoot("editor-page", await studio.pick("Another page", "Cards"))
    await studio.shoot("editor-option", await studio.press("Change", studio.hand))
    await studio.shoot(
        "editor-order", await studio.press("A", await studio.press("Your own order", studio.hand))
    )
    await studio.shoot("editor", await studio.press("Edit", await studio.slash("decrees")))
    await studio.shoot("rights", await studio.press("Decree rights", studio.hand))
    await studio.shoot(
        "changes", await studio.press("Changes and undo", await studio.press("Back", studio.hand))
    )
    await studio.slash("start", computers=1)
    await studio.press("Join", studio.table, who=1)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Decree" in labels(studio.hand))
    await studio.press("Decree", studio.hand)
    await studio.shoot("decree", await studio.pick("Ready decrees", "One-eyed jacks beat all"))
    await studio.press("Done", studio.hand)
    await studio.play_until(lambda: says(studio.hand, "decreed") and says(studio.hand, "Beat"))
    await studio.shoot("decreed-party", studio.table, studio.hand)


async def tour_of_the_workshop(studio: Studio) -> None:
    await studio.slash("start", computers=1, rounds=0)
    await studio.press("Join", studio.table, who=1)
    await studio.press("Rules", studio.table)
    await studio.shoot("which-game", await studio.pick("Level", "Level: easy"))
    await studio.shoot("power-cards", await studio.press("Add a power", studio.hand))
    await studio.pick("Or take a well-known power", "Ambulance")
    await studio.shoot("power-count", await studio.press("9", await studio.press("Add another", studio.hand)))
    await studio.shoot("power-effect", await studio.press("A pair of 9s", studio.hand))
    await studio.shoot("power", await studio.pick("What happens?", "⏭️ Skip players"))
    await studio.shoot("powers", await studio.press("All powers", studio.hand))
    await studio.shoot("lobby-warning", studio.table)
    await studio.shoot("rules-with-powers", await studio.slash("rules"))
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Decree" in labels(studio.hand))
    await studio.press("Add a power", await studio.press("Decree", studio.hand))
    await studio.pick("Or take a well-known power", "Sandstorm")
    await studio.shoot("decree-power", await studio.press("Done", studio.hand))
    await studio.press("Done", studio.hand)
    await studio.play_until(lambda: "Next round" in labels(studio.table))
    await studio.shoot("power-decreed", studio.table)
    await studio.play_until(lambda: says(studio.table, "decreed"))
    await studio.shoot("power-in-force", studio.table)


async def tour_of_the_boards(studio: Studio) -> None:
    await studio.shoot("leaderboard-empty", await studio.slash("leaderboard"))
    await seat_everyone(studio)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Rematch" in labels(studio.table))
    await studio.shoot("podium", studio.table)
    for command in ("leaderboard", "stats", "history"):
        await studio.shoot(command, await studio.slash(command))
    await studio.shoot("replay", await studio.press("▶", await studio.press("Replay", studio.hand)))
    await studio.shoot("download", await studio.press("Download", studio.hand))
    await studio.shoot("stats-details", await studio.press("Details", await studio.slash("stats")))
    await studio.shoot("privacy", await studio.slash("privacy"))
    await studio.shoot("forget", await studio.press("Forget me", studio.hand))
    await studio.shoot("season", await studio.press("End season 1…", await studio.slash("server")))
    await studio.press("End the season", studio.hand)
    await studio.shoot("season-podium", studio.table)


async def tour_of_moderating(studio: Studio) -> None:
    async def explain(label: str, reason: str) -> Message:
        custom_id = next(button["custom_id"] for button in buttons(studio.hand) if button["label"] == label)
        moderator, message = studio.demo.humans[0], simcord.ResponseMessage(studio.demo.env, studio.hand)
        async with studio.demo.preview.lock:
            await moderator.submit_modal(
                await moderator.click(message, custom_id=custom_id), {"text": reason}
            )
        return studio.hand

    await seat_everyone(studio, rounds=1)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Rematch" in labels(studio.table))
    await seat_everyone(studio)
    await studio.shoot("moderate", await studio.slash("moderate"))
    await studio.shoot("moderate-table", await studio.press("Moderate", studio.hand))
    await studio.shoot("moderate-member", await studio.pick("Bar or hide a player", _NAMES[1]))
    await explain("Remove", "Holding up the table")
    await studio.shoot("void", await studio.press("Void a match", await studio.slash("moderate")))
    await studio.shoot("moderation-log", await explain("Void", "Two accounts, one player"))
    await studio.shoot("history-voided", await studio.slash("history"))


async def tour_of_the_tutorial(studio: Studio) -> None:
    await studio.press("Tutorial (2 minutes)", await studio.slash("help"))
    for number, lesson in enumerate(LESSONS):
        await studio.shoot(f"lesson-{number + 1}", studio.hand)
        code = move_code(parse_move(lesson.wanted[2:]))
        (label,) = (
            button["label"] for button in buttons(studio.hand) if button["custom_id"].endswith(f":{code}")
        )
        if "Learn Daifugo too" in labels(await studio.press(label, studio.hand)):
            await studio.shoot("chapter-end", studio.hand)
            await studio.press("Learn Daifugo too", studio.hand)
    await studio.shoot("tutorial-end", studio.hand)


async def tour_of_sizes(studio: Studio) -> None:
    """Whole matches: alone with computers, four people, and nine."""
    for name, people, computers in (("solo", 1, 3), ("four", 4, 0), ("nine", 9, 0)):
        await studio.slash(
            "start", rules="president" if people > 6 else "daifugo", rounds=2, computers=computers
        )
        for who in range(1, people):
            await studio.press("Join", studio.table, who)
        await studio.shoot(f"{name}-lobby", studio.table)
        await studio.press("Deal", studio.table)
        await studio.play_until(lambda: "Hint" in labels(studio.hand) and says(studio.hand, "Beat"), people)
        await studio.shoot(f"{name}-turn", studio.table, await studio.press("Hint", studio.hand))
        await studio.play_until(lambda: "Next round" in labels(studio.table), people)
        await studio.shoot(f"{name}-result", studio.table)
        await studio.play_until(lambda: "Rematch" in labels(studio.table), people)
        await studio.shoot(f"{name}-podium", studio.table)


TOURS = {
    "sizes": tour_of_sizes,
    "match": tour,
    "tutorial": tour_of_the_tutorial,
    "house": tour_of_the_house,
    "workshop": tour_of_the_workshop,
    "boards": tour_of_the_boards,
    "moderating": tour_of_moderating,
    "tournament": tour_of_a_tournament,
}


def contact_sheet(shots: dict[str, Image.Image]) -> Image.Image:
    """Captioned pictures side by side, each under the shortest column so far."""
    step = max(shot.width for shot in shots.values()) + _GAP
    bottoms = [_GAP] * (_SHEET_WIDTH // step)
    places = {}
    for name, shot in shots.items():
        column = bottoms.index(min(bottoms))
        places[name] = (_GAP + column * step, bottoms[column])
        bottoms[column] += _CAPTION + shot.height + _GAP
    sheet = Image.new("RGB", (_GAP + len(bottoms) * step, max(bottoms)), "black")
    for name, (left, top) in places.items():
        ImageDraw.Draw(sheet).text((left, top), name, "white", ImageFont.load_default(20))
        sheet.paste(shots[name], (left, top + _CAPTION))
    return sheet


async def every_screen(name: str) -> dict[str, Image.Image]:
    async with open_studio() as studio:
        await TOURS[name](studio)
    pictures: dict[str, Image.Image] = {}
    for device, shots in studio.shots.items():
        pictures |= {f"{screen}-{device}.png": shot for screen, shot in shots.items()}
        pictures[f"sheet-{name}-{device}.png"] = contact_sheet(shots)
    return pictures


async def readme_pictures() -> dict[Path, Image.Image]:
    async with open_studio(scale=1.5) as studio:
        await seat_everyone(studio)
        await studio.press("Deal", studio.table)
        await reach_a_choice(studio)
        pictures = {"play": await studio.picture(WIDTHS["desktop"], studio.table, studio.hand)}
        await studio.play_until(lambda: "Rematch" in labels(studio.table))
        pictures["podium"] = await studio.picture(WIDTHS["phone"], studio.table)
        await studio.press("Edit", await studio.slash("decrees"))
        pictures["editor"] = await studio.picture(
            WIDTHS["phone"], await studio.pick("Change options", "Locks")
        )
    return {
        IMAGES / f"{name}.png": picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        for name, picture in pictures.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR", help="save every screen in this folder")
    parser.add_argument("--tour", choices=TOURS, action="append", help="with --all, only these screens")
    arguments = parser.parse_args()
    if arguments.all:
        tours = [asyncio.run(every_screen(name)) for name in arguments.tour or TOURS]
        pictures = {arguments.all / name: picture for shots in tours for name, picture in shots.items()}
    else:
        pictures = asyncio.run(readme_pictures())
    for path, picture in pictures.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, optimize=True)
        print(path)


if __name__ == "__main__":
    main()
