"""This tour takes the screenshots of orders and reactions, for `tools.screenshots`."""

from tools.studio import Studio, labels, seat_everyone


async def tour_of_teasing(studio: Studio) -> None:
    await studio.press("Orders", await studio.slash("server"))
    await studio.press("Add an order", studio.hand)
    await studio.shoot("order-list", await studio.submit("Do a dance!"))
    await seat_everyone(studio, "president", rounds=10)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Next round" in labels(studio.table) and "Order" in labels(studio.hand))
    await studio.shoot("result-with-order", studio.table, studio.hand)
    await studio.shoot("order", studio.hand, await studio.press("Order", studio.hand))
    await studio.shoot("ordered", await studio.press("Fetch the snacks!", studio.hand))
    await studio.press("😈", studio.hand)
    await studio.press("👏", await studio.press("React", studio.table, who=2), who=2)
    await studio.play_until(lambda: "Next round" not in labels(studio.table))
    await studio.shoot("table-teased", studio.table, studio.hand)
    await studio.play_until(lambda: "😂" in labels(studio.hand))
    await studio.shoot("hand-reactions", studio.table, studio.hand)
