"""The coach's screens."""

from simcord.backend.models import Message
from simcord.components import walk_components

from bot.reviews.queue import Obstacle, Request
from cogs.coach.progress_screen import obstacle_screen, progress_screen
from cogs.core import payloads
from cogs.core.components import Screen
from cogs.core.extensions import Bot
from tools.studio import Studio, labels, seat_everyone


async def _posed(studio: Studio, screen: Screen) -> Message:
    """SimCord waits for a review to end, so the screens before that are posted by hand."""
    env = studio.demo.env
    async with studio.demo.preview.lock:
        channel = env.bot.get_partial_messageable(studio.demo.channel.id)
        sent = await channel.send(**payloads.arguments(screen, editing=False))
    return env.backend.get_message(channel.id, sent.id)


async def tour_of_a_review(studio: Studio) -> None:
    await seat_everyone(studio, rounds=2)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Rematch" in labels(studio.table))
    await studio.shoot("review-rounds", await studio.press("Review", studio.table))
    for number in (1, 2):
        (menu,) = (part for part in walk_components(studio.hand.components) if "options" in part)
        label = menu["options"][number - 1]["label"]
        await studio.shoot(f"review-{number}", await studio.pick("Round", label))
        for move in labels(studio.hand):
            await studio.shoot(
                f"review-{number}-{move.lower().replace(' ', '-')}", await studio.press(move, studio.hand)
            )
            await studio.press("Back", studio.hand)
    await studio.press(labels(studio.hand)[0], studio.hand)
    await studio.shoot("try-again", await studio.press("Try again", studio.hand))
    await studio.play_until(lambda: "Review" in labels(studio.hand), people=1)
    await studio.shoot("try-again-result", studio.hand)
    await studio.shoot("replay-with-review", await studio.press("Replay", await studio.slash("history")))
    await studio.shoot("stats-with-accuracy", await studio.slash("stats"))
    await studio.shoot("accuracy", await studio.press("Accuracy", studio.hand))

    member, bot = studio.demo.humans[0], studio.demo.env.bot
    assert isinstance(bot, Bot)
    played = await bot.services.store.played_rounds.find(member.guild.id, member.id, 1, 1)
    assert played
    waiting, running = Request(member.id, played), Request(member.id, played, moves=14, judged=6)
    await studio.shoot("review-queued", await _posed(studio, progress_screen(waiting, 4)))
    await studio.shoot("review-progress", await _posed(studio, progress_screen(running, 0)))
    await studio.shoot("review-refused", await _posed(studio, obstacle_screen(Obstacle.QUEUE_FULL, played)))
