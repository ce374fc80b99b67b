"""This benchmark measures how tall the table and the hands are on a phone, over whole four-player matches.

The four play as `normal` does. Every turn's screens are collected, and then laid out by the demo's page at
390 pixels, in copies of a real table message and a real hand. So a height includes the line with the bot's
name, and "Only you can see this".

With `--teasing`, every seat and a watcher always show a reaction, and every order that may be given is.
"""

import argparse
import asyncio
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

import discord
from simcord.backend.models import Message

from bot.people.people import Person
from bot.servers.order_list import STANDARD_TASKS
from bot.servers.settings import DecreeRights
from bot.tables import lobby, orders, rounds, seats, turns
from bot.tables.states import Phase, Reaction, Source
from bot.tables.table import Table
from bot.tables.view_builders import hand_view, table_view
from bot.text.render_options import RenderOptions
from cogs.core.components import Screen
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.table import table_screen
from engine.options import PRESETS
from engine.players import normal
from tools.studio import WIDTHS, Studio, open_studio, seat_everyone

NAMES = ("Ann", "Benedict", "Carmen", "Dmitri")
ROUNDS = 3
MOST_TOGETHER = 720
"""A table and a hand should fit in this many pixels together."""
_A_PAGE = 50
"""The demo's page shows at most this many messages at once."""
_HEIGHTS = """ids => {
    const shown = ids.map(id => document.querySelector(`#channel-message-list > [data-message-id="${id}"]`));
    if (!shown.every(Boolean) || document.fonts.status !== 'loaded') return false;
    if (![...document.querySelectorAll('img.custom-emoji')].every(img => img.naturalWidth > 0)) return false;
    return shown.map(message => {
        const {marginTop, marginBottom} = getComputedStyle(message);
        return message.offsetHeight + parseFloat(marginTop) + parseFloat(marginBottom);
    });
}"""


class Turn(NamedTuple):
    table: Screen
    hands: list[Screen]
    """These are the four hands, starting with that of the player whose turn it is."""


def with_every_order(table: Table, people: Sequence[Person]) -> Table:
    for person in people:
        if orders.may_order(table, table.member(person.id)):
            lowest = orders.targets(table, person.id)[-1]
            table = orders.give(table, person.id, lowest.number, STANDARD_TASKS[0], table.match.rounds_played)
    return table


def match_turns(
    preset: str, people: Sequence[Person], render: RenderOptions, seed: int, teasing: bool
) -> Iterator[Turn]:
    options = PRESETS[preset].changed({"rounds": ROUNDS, "target_points": 0})
    rng, deadline = Random(seed), round(discord.utils.utcnow().timestamp()) + 59
    table = lobby.new_table(1, 1, people[0], lobby.Setup(preset, "", options, 60, DecreeRights()))
    for person in people[1:]:
        table = seats.join(table, person)
    while table.phase is not Phase.CLOSED:
        if table.phase is not Phase.PLAYING:
            table = rounds.deal(table, rng)
        table = with_every_order(table, people) if teasing else table
        view, seat = table_view(table, deadline), turns.running(table).position.to_act()[0]
        if teasing:
            view = replace(
                view, reactions=tuple((who, Reaction.LAUGH) for who in (None, *table.match.seating))
            )
        players = [table.at_seat((seat + step) % len(people)) for step in range(len(people))]
        hands = [hand_screen(hand_view(table, view, player), render) for player in players]
        yield Turn(table_screen(view, render), hands)
        table = turns.make_move(table, seat, normal.choose(turns.computer_view(table, seat)), Source.PLAYER)


async def heights(studio: Studio, screens: Sequence[tuple[Message, Screen]]) -> list[float]:
    """Measure the height of each screen, laid out in a copy of its message."""
    backend, found = studio.demo.env.backend, []
    for start in range(0, len(screens), _A_PAGE):
        copies = [
            replace(message, id=backend.snowflake(), components=screen.components)
            for message, screen in screens[start : start + _A_PAGE]
        ]
        backend.messages[studio.demo.channel.id] = {copy.id: copy for copy in copies}
        async with studio.demo.preview.lock:
            await studio.demo.preview.refresh()
        measured = await studio.page.wait_for_function(
            _HEIGHTS, arg=[str(copy.id) for copy in copies], timeout=0
        )
        found += await measured.json_value()
    return found


def _line_count(hand: Screen) -> int:
    return sum(part.get("content", "").count("\n") + 1 for part in hand.components)


async def main(seeds: Sequence[int], teasing: bool) -> None:
    async with open_studio() as studio:
        await studio.page.set_viewport_size({"width": WIDTHS["phone"], "height": 1600})
        await seat_everyone(studio)
        await studio.press("Deal", studio.table)
        table, hand = studio.table, studio.hand
        users = studio.demo.humans[: len(NAMES)]
        people = [Person(number + 1, user.id, NAMES[number]) for number, user in enumerate(users)]
        render = studio.services.delivery.render_options(None)
        render = replace(render, avatars={user.id: render.avatars[users[0].id] for user in users})
        print(f"rules      turns  together: median  nine in ten  within {MOST_TOGETHER}  tallest hand")
        for preset, seed in product(("daifugo", "president"), seeds):
            played = list(match_turns(preset, people, render, seed, teasing))
            pairs = await heights(
                studio, [shown for turn in played for shown in ((table, turn.table), (hand, turn.hands[0]))]
            )
            # A waiting hand has no plays under it, so only its text can make it tall.
            others = sorted((screen for turn in played for screen in turn.hands[1:]), key=_line_count)
            waiting = await heights(studio, [(hand, screen) for screen in others[-_A_PAGE:]])
            together = [top + bottom for top, bottom in zip(pairs[::2], pairs[1::2], strict=True)]
            within = sum(height <= MOST_TOGETHER for height in together) / len(together)
            print(
                f"{preset:10} {len(played):5} {statistics.median(together):17.0f}"
                f" {statistics.quantiles(together, n=10)[-1]:12.0f} {within:11.1%}"
                f" {max(pairs[1::2] + waiting):13.0f}",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, nargs="+", default=[5, 6, 7, 8])
    parser.add_argument("--teasing", action="store_true")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.seed, arguments.teasing))
