"""This tour takes the screenshots of the coach's reviews, for `tools.screenshots`."""

from dataclasses import replace

from simcord.backend.models import Message
from simcord.components import walk_components

from bot.refusals import Reason, Refusal
from bot.reviews.queue import Request
from bot.servers.settings import ServerSettings
from bot.tables.practice import Given
from bot.tables.states import Policy
from bot.tables.store import Place
from bot.text.rule_sets import setup_for
from cogs.core import payloads
from cogs.core.components import Screen
from cogs.reviews.progress import progress_screen, refusal_screen
from engine.players import Level
from engine.records import Record
from tools.studio import Studio, labels, seat_everyone


async def _posted(studio: Studio, screen: Screen) -> Message:
    """Post a screen by hand. SimCord waits for a review to end, so it never shows the screens before that."""
    env = studio.demo.env
    async with studio.demo.preview.lock:
        channel = env.bot.get_partial_messageable(studio.demo.channel.id)
        sent = await channel.send(**payloads.arguments(screen, editing=False))
    return env.backend.get_message(channel.id, sent.id)


async def _pages(studio: Studio, name: str) -> None:
    """Take a screenshot of a review and of each of its moves, and stop on the last move."""
    await studio.shoot(name, studio.hand)
    for index, move in enumerate(labels(studio.hand), 1):
        await studio.shoot(
            f"{name}-moment-{index}", await studio.press("Next" if index > 1 else move, studio.hand)
        )


async def pick_round(studio: Studio, number: int) -> None:
    (menu,) = (part for part in walk_components(studio.hand.components) if "options" in part)
    await studio.pick("Round", menu["options"][number - 1]["label"])


async def _chosen_hands(studio: Studio) -> None:
    """Review two fixed deals that show a best move and bad cards, which a seeded deal may not."""
    services, member = studio.services, studio.demo.humans[0]
    person = await services.store.people.meet(member.guild.id, member.id, member.name)
    setup = replace(setup_for(ServerSettings(), "president"), computers=(Level.EASY,), policy=Policy.PRACTICE)
    for name, hands, lead in (("best", "3C 2C,KS,KH", "2♣"), ("bad-cards", "3S 4H 5D,2S AH,2H AS", "3♠")):
        given = Given((Record(hands=hands.split(","), leader=0).round(),), 0)
        await services.registry.practice.open(
            Place(member.guild.id, studio.demo.channel.id), person, setup, given
        )
        await studio.slash("practice")
        await studio.press(
            next(label for label in labels(studio.hand) if label.startswith(lead)), studio.hand
        )
        await studio.play_until(lambda: "Review" in labels(studio.hand), people=1)
        await studio.press("Review", studio.hand)
        await _pages(studio, f"review-{name}")


async def tour_of_a_review(studio: Studio) -> None:
    await seat_everyone(studio, rounds=2)
    await studio.press("Deal", studio.table)
    await studio.play_until(lambda: "Rematch" in labels(studio.table))
    await studio.shoot("review-rounds", await studio.press("Review", studio.table))
    await pick_round(studio, 2)
    await pick_round(studio, 1)
    await _pages(studio, "review")
    page = studio.hand
    await studio.shoot("try-again", await studio.press("Try again", page))
    offered = labels(studio.hand)
    await studio.press(offered[0], studio.hand)
    await studio.play_until(lambda: "Review" in labels(studio.hand), people=1)
    await studio.press("Review", studio.hand)
    await _pages(studio, "second-review")
    await studio.shoot("replay-with-review", await studio.press("Replay", await studio.slash("history")))
    await studio.shoot("stats-with-accuracy", await studio.slash("stats"))
    await studio.shoot("accuracy", await studio.press("Accuracy", studio.hand))

    await _chosen_hands(studio)

    member = studio.demo.humans[0]
    played = await studio.services.store.played_rounds.find(member.guild.id, member.id, 1, 1)
    assert played
    waiting, running = Request(member.id, played), Request(member.id, played, moves=14, judged=6)
    await studio.shoot("review-queued", await _posted(studio, progress_screen(waiting, 4)))
    await studio.shoot("review-progress", await _posted(studio, progress_screen(running, 0)))
    await studio.shoot(
        "review-refused",
        await _posted(studio, refusal_screen(Refusal(Reason.REVIEW_QUEUE_FULL, 100), played)),
    )
