"""This module films the README's animation, in which Ann wins a round with a revolution."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from PIL import Image
from simcord.backend.models import Message

from tools.studio import WIDTHS, Studio, labels, open_studio, plays, seat_everyone

_SEED = 10350
"""This seed deals Ann four 5s, and lets her go out without passing and win the match against `easy`."""
_MOVES = ("9♣ 9♥", "8♣", "5♣ 5♦ 5♥ 5♠", "3♣ 3♥", "10♣ J♣ 🃏=Q K♣", "A♥")
_SCALE = 1.5
_TAP_SECONDS, _NEWS_SECONDS = 2, 3.5
_TEXT_STYLE = "\N{VARIATION SELECTOR-15}"


@dataclass
class Film:
    frames: list[Image.Image] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    async def take(self, studio: Studio, *messages: Message, tapped: str | None = None) -> None:
        self.frames.append(await studio.picture(WIDTHS["phone"], *messages, tapped=tapped))
        self.seconds.append(_TAP_SECONDS if tapped else _NEWS_SECONDS)

    def save(self, path: Path) -> None:
        """Write a looping GIF. Short frames are filled out with the chat's background."""
        size = max((frame.size for frame in self.frames), key=lambda size: size[1])
        filled = []
        for frame in self.frames:
            canvas = Image.new("RGB", size, frame.getpixel((0, 0)))
            canvas.paste(frame)
            filled.append(canvas.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
        durations = [round(seconds * 1000) for seconds in self.seconds]
        filled[0].save(path, save_all=True, append_images=filled[1:], duration=durations, loop=0)


def _label_of(move: str, hand: Message) -> str:
    for label in plays(hand):
        if label.replace(_TEXT_STYLE, "").partition(" · ")[0] == move:
            return label
    raise RuntimeError(f"Ann cannot play {move} any more. Choose another seed, and list her moves in it.")


async def film_a_match() -> Film:
    film, rng = Film(), Random()
    async with open_studio(scale=_SCALE, rng=rng) as studio:

        async def tap(label: str, *shown: Message) -> None:
            await film.take(studio, *shown, tapped=label)
            await studio.press(label, shown[-1])

        await seat_everyone(studio, rounds=2)
        # The choices of `easy` never change, so Ann's moves stay right when the network is trained again.
        await studio.press("Rules", studio.table)
        await studio.pick("Level", "Level: easy")
        rng.seed(_SEED)  # Seeded here, the deal does not depend on what the bot drew before it.
        await studio.press("Deal", studio.table)
        for move in _MOVES:
            await studio.play_until(lambda: bool(plays(studio.hand)))
            await studio.wait(1)
            await tap(_label_of(move, studio.hand), studio.table, studio.hand)
        await studio.play_until(lambda: "Next round" in labels(studio.table))
        await film.take(studio, studio.table)
        hand = studio.hand
        await tap("Fetch the snacks!", hand, await studio.press("Ben", await studio.press("Order", hand)))
        await studio.play_until(lambda: "Next round" not in labels(studio.table))
        await film.take(studio, studio.table, studio.hand)
        await studio.play_until(lambda: "Rematch" in labels(studio.table))
        await film.take(studio, studio.table)
    return film
