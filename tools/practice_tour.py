"""This tour takes the screenshots of practice tables, for `tools.screenshots`."""

from tools.studio import Studio, labels, plays, says


async def _play_until(studio: Studio, *wanted: str) -> None:
    await studio.play_until(lambda: bool({*wanted} & {*labels(studio.hand)}), people=1)


async def _play_to_a_result(studio: Studio, label: str) -> None:
    """Play until the button `label` appears. It passes whenever it may, to show what a loser is offered."""
    while label not in (offered := labels(studio.hand)):
        onward = [each for each in offered if each.startswith(("Pass", "Give", "Discard", "Next round"))]
        await studio.press((onward or plays(studio.hand))[0], studio.hand)


async def tour_of_practice(studio: Studio) -> None:
    await studio.slash("start", rounds=1, computers=2)
    await studio.shoot("practice-offer", await studio.slash("start", rules="daifugo", rounds=2))
    await studio.press("Deal", studio.table)
    await _play_to_a_result(studio, "Rematch")
    await studio.shoot("solo-podium", studio.table)
    await studio.shoot("practice-dealt", await studio.slash("practice", rules="daifugo", rounds=2))
    await studio.press("Hint", studio.hand)
    await studio.play_until(lambda: says(studio.hand, "cleared") and says(studio.hand, "Beat"), people=1)
    await studio.shoot("practice-turn", studio.hand)
    await studio.shoot("practice-menu", await studio.press("Menu", studio.hand))
    await studio.shoot("practice-games", await studio.slash("games"))
    await studio.press("Carry on", studio.hand)
    await _play_to_a_result(studio, "Next round")
    await studio.shoot("practice-result", studio.hand)
    await studio.shoot("practice-exchange", await studio.press("Next round", studio.hand))
    await _play_to_a_result(studio, "Rematch")
    await studio.shoot("practice-podium", studio.hand)
    await studio.slash("practice", rules="american", rounds=0, computers=7)
    await _play_until(studio, "Keep my cards")
    await studio.shoot("practice-out-of-turn", studio.hand)
    await studio.shoot("practice-help", await studio.slash("help"))
