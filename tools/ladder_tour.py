"""This tour takes the screenshots of the ladder, for `tools.screenshots`."""

from simcord.backend.models import Message

from tools.studio import Studio, labels, plays


async def _finish(studio: Studio) -> Message:
    while "Review" not in labels(hand := studio.hand):
        offered = plays(hand) or [label for label in labels(hand) if label in ("Pass", "Next round")]
        await studio.press(offered[0], hand)
    return hand


async def tour_of_the_ladder(studio: Studio) -> None:
    await studio.shoot("ladder-help", await studio.slash("help"))
    await studio.shoot("ladder-first", await studio.press("Ladder", studio.hand))
    await studio.shoot("ladder-hand", await studio.press("Play Pip", studio.hand))
    await studio.shoot("ladder-result", await _finish(studio))
    await studio.press("Ladder", await studio.slash("help"))
    await studio.press(next(label for label in labels(studio.hand) if label.startswith("Play")), studio.hand)
    await studio.shoot(
        "ladder-walking-out", await studio.press("End match", await studio.press("Menu", studio.hand))
    )
    await studio.shoot("ladder-walked-out", await studio.press("End match", studio.hand))
    await studio.shoot("ladder-climbed", await studio.press("Ladder", studio.hand))
    await studio.shoot("ladder-board", await studio.press("Board", studio.hand))
    await studio.shoot("ladder-stats", await studio.slash("stats"))
