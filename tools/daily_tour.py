"""This tour takes the screenshots of the daily deal, for `tools.screenshots`."""

from simcord.backend.models import Message
from simcord.components import walk_components

from tools.studio import Studio, labels, plays

_DAY = 24 * 60 * 60


async def _play(studio: Studio, who: int, until: str = "See your result") -> Message:
    """Play a member's hand until the button `until` appears. Each member picks a different play on offer."""
    while until not in labels(hand := studio.private(who)):
        offered = plays(hand) or [label for label in labels(hand) if label in ("Pass", "Next round")]
        await studio.press(offered[-who % len(offered)], hand, who)
    return hand


async def post_here(studio: Studio) -> None:
    """Choose the demo's channel in the page of settings that is open."""
    (menu,) = (part for part in walk_components(studio.hand.components) if "channel_types" in part)
    await studio.select([studio.demo.channel], menu["custom_id"])
    await studio.wait()


async def tour_of_the_daily_deal(studio: Studio) -> None:
    await studio.press("Daily deal", await studio.slash("server"))
    await post_here(studio)
    await studio.shoot("daily-settings", studio.hand)
    post = studio.table
    for who in (1, 2):
        await studio.press("Play", await studio.press("Play", post, who), who)
        await studio.press("See your result", await _play(studio, who), who)

    await studio.shoot("daily-invitation", await studio.slash("daily"))
    await studio.shoot("daily-hand", await studio.press("Play", studio.hand))
    await studio.shoot("daily-between", await _play(studio, 0, "Next round"))
    await studio.shoot("daily-result", await studio.press("See your result", await _play(studio, 0)))
    await studio.press("Share", studio.hand)
    await studio.shoot("daily-shared", studio.table)
    await studio.shoot("daily-compare", await studio.press("Compare", studio.hand))
    if "Next" in labels(studio.hand):
        await studio.shoot("daily-compare-next", await studio.press("Next", studio.hand))
    await studio.shoot("daily-compare-hands", await studio.press("The hands", studio.hand))
    await studio.press("Back", studio.hand)
    await studio.shoot("daily-board", await studio.press("Boards", studio.hand))
    await studio.shoot("daily-week", await studio.pick("Another board", "This week"))
    await studio.shoot("daily-ratings", await studio.pick("Another board", "Solo rating"))
    await studio.shoot("daily-stats", await studio.slash("stats"))
    await studio.wait(_DAY)
    await studio.shoot("daily-post", studio.table)
    await studio.shoot("daily-next-day", await studio.slash("daily"))
    await studio.shoot("daily-rules", await studio.press("Rules", studio.hand))
