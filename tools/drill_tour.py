"""This tour takes the screenshots of the drill, for `tools.screenshots`."""

from tools.studio import Studio, labels, plays, seat_everyone

_MOST_POSITIONS = 4


async def tour_of_the_drill(studio: Studio) -> None:
    await studio.shoot("help-with-drill", await studio.slash("help"))
    await studio.shoot("drill-before-any-round", await studio.press("Drill", studio.hand))
    await seat_everyone(studio, rounds=1)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Rematch" in labels(studio.table))
    await studio.shoot("drill-before-a-review", await studio.press("Drill", await studio.slash("stats")))
    await studio.press("Review your last round", studio.hand)
    await studio.shoot("stats-with-mistake", await studio.slash("stats"))
    await studio.shoot("drill-with-new-ones", await studio.press("Drill", studio.hand))
    await studio.press(labels(studio.hand)[0], studio.hand)
    for number in range(1, _MOST_POSITIONS + 1):
        if "Show me" not in labels(studio.hand):
            break
        await studio.shoot(f"drill-question-{number}", studio.hand)
        offered = plays(studio.hand)
        tried = (offered[-1], labels(studio.hand)[-2], "Show me", offered[0])[number - 1]
        await studio.shoot(f"drill-answer-{number}", await studio.press(tried, studio.hand))
        await studio.press(labels(studio.hand)[0], studio.hand)
    await studio.shoot("drill-afterwards", studio.hand)
