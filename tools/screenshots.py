"""This script takes pictures of the bot in the demo, with seeded deals.

`python -m tools.screenshots` redraws the README's animation and the manual's pictures. With `--all DIR` it
saves every screen at desktop and phone width instead, and a contact sheet for each width. `--phone` leaves
out the desktop, and `--language de` takes them in German.
"""

import argparse
import asyncio
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.text.locales import ENGLISH, languages
from tools.animation import film_a_match
from tools.group_tour import make_it_a_group
from tools.reading import everyone_speaking
from tools.review_tour import pick_round
from tools.studio import WIDTHS, labels, open_studio, reach_a_choice, seat_everyone
from tools.tours import TOURS

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_SHEET_WIDTH, _GAP, _CAPTION = 2400, 16, 30


def contact_sheet(shots: dict[str, Image.Image]) -> Image.Image:
    """Lay captioned pictures out in columns on one sheet. Each goes under the shortest column so far."""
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


async def every_screen(name: str, devices: list[str]) -> dict[str, Image.Image]:
    async with open_studio() as studio:
        studio.devices = devices
        await TOURS[name](studio)
    pictures: dict[str, Image.Image] = {}
    for device, shots in studio.shots.items():
        pictures |= {f"{screen}-{device}.png": shot for screen, shot in shots.items()}
        pictures[f"sheet-{name}-{device}.png"] = contact_sheet(shots)
    return pictures


async def _match_in_a_server() -> dict[str, Image.Image]:
    async with open_studio(scale=1.5) as studio:
        await seat_everyone(studio)
        await studio.press("Deal", studio.table)
        await reach_a_choice(studio)
        pictures = {"play": await studio.picture(WIDTHS["desktop"], studio.table, studio.hand)}
        await studio.play_until(lambda: "Rematch" in labels(studio.table))
        pictures["podium"] = await studio.picture(WIDTHS["phone"], studio.table)
        await studio.press("Review", studio.table)
        await pick_round(studio, 1)
        pictures["review"] = await studio.picture(WIDTHS["phone"], studio.hand)
        await studio.press("Edit", await studio.slash("decrees"))
        pictures["editor"] = await studio.picture(
            WIDTHS["phone"], await studio.pick("Change options", "Locks")
        )
    return pictures


async def _turn_in_a_group() -> Image.Image:
    async with open_studio(scale=1.5) as studio:
        make_it_a_group(studio)
        await seat_everyone(studio, "president", rounds=0)
        await studio.press("Deal", studio.table)
        await reach_a_choice(studio)
        return await studio.picture(WIDTHS["phone"], studio.table, studio.hand)


async def _first_screens_of_the_guides() -> dict[str, Image.Image]:
    async with open_studio(scale=1.5) as studio:
        pictures = {"server": await studio.picture(WIDTHS["phone"], await studio.slash("server"))}
        await studio.press("Ladder", await studio.slash("help"))
        pictures["ladder"] = await studio.picture(WIDTHS["phone"], studio.hand)
        await studio.slash("tournament", name="Friday Cup")
        for who in range(6):
            await studio.press("Sign up", studio.table, who)
        await studio.wait(10)
        pictures["game-night"] = await studio.picture(WIDTHS["phone"], studio.table)
    return pictures


def readme_pictures() -> dict[Path, Image.Image]:
    pictures = asyncio.run(_match_in_a_server()) | asyncio.run(_first_screens_of_the_guides())
    with everyone_speaking("fr"):
        pictures["group"] = asyncio.run(_turn_in_a_group())
    return {
        IMAGES / f"{name}.png": picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        for name, picture in pictures.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR", help="save every screen in this folder")
    parser.add_argument("--tour", choices=TOURS, action="append", help="with --all, only these screens")
    parser.add_argument("--language", choices=languages(), default=ENGLISH, help="with --all, in this one")
    parser.add_argument("--phone", action="store_true", help="with --all, only at phone width")
    arguments = parser.parse_args()
    if arguments.language != ENGLISH and not arguments.all:
        parser.error("--language needs --all DIR: each of the README's pictures has its own")
    if arguments.all:
        devices = ["phone"] if arguments.phone else list(WIDTHS)
        with everyone_speaking(arguments.language):
            tours = [asyncio.run(every_screen(name, devices)) for name in arguments.tour or TOURS]
        pictures = {arguments.all / name: picture for shots in tours for name, picture in shots.items()}
    else:
        pictures = readme_pictures()
    for path, picture in pictures.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, optimize=True)
        print(path)
    if not arguments.all:
        asyncio.run(film_a_match()).save(IMAGES / "match.gif")
        print(IMAGES / "match.gif")


if __name__ == "__main__":
    main()
