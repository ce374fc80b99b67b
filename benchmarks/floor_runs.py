"""This module runs the floor with as many presses as the bot took, and has it send the same requests."""

import asyncio
import json
import math
import sys
import time
from pathlib import Path
from statistics import fmean

from benchmarks.windows import KINDS, Window, measure
from tests.standin import BotProcess, Party, StandIn, payloads

_SETTLING_SECONDS = 6
_FILLER = [{"type": 10, "content": "Spare"}]


def plan_of(window: Window, discord: StandIn, parties: list[Party]) -> str:
    """Write the floor's plan as JSON.

    It has the bot's rate for each kind of request, and a typical payload.
    """
    components = dict.fromkeys((*KINDS, "stock"), _FILLER)
    for kind in KINDS:
        if screens := [body["components"] for body in window.bodies(kind) if "components" in body]:
            average = fmean(len(json.dumps(screen)) for screen in screens)
            components[kind] = min(screens, key=lambda screen: abs(len(json.dumps(screen)) - average))
    rates = {kind: window.sent(kind) / window.seconds for kind in KINDS}
    lasting = window.seconds + 2 * _SETTLING_SECONDS

    def lacking(seen: str, made: float) -> int:
        """Count how many more messages will be deleted than are made meanwhile, with a few to spare."""
        return math.ceil(max(rates[f"{seen} token delete"] - made, 0) * lasting) + 10

    # Public edits are spread over enough tokens that none of them meets its rate limit.
    public = lacking("public", rates["public token post"]) + math.ceil(rates["public token edit"])
    private = lacking("private", rates["private token post"] + rates["reply"])
    spares = (
        discord.rng.choice(parties).channel for _ in range(round(2 * rates["channel delete"] * lasting) + 10)
    )
    plan = {
        "rates": rates,
        "components": components,
        "tables": [(p.channel.id, p.table.id) for p in parties if p.table and not p.table.deleted],
        "spare posts": [(c.id, discord.world.create(c, {"components": _FILLER}).id) for c in spares],
        "follow-ups to stock": [False] * private + [True] * public,
    }
    return json.dumps(plan)


async def press_at_random(discord: StandIn, parties: list[Party], rate: float) -> None:
    """Press random hands at this rate a second. The floor's screens never change, so any press will do."""
    hands = [(p.channel, h, h.hand) for p in parties for h in p.humans if h.hand and not h.hand.deleted]
    due = time.monotonic()
    while True:
        due += discord.rng.expovariate(rate)
        await asyncio.sleep(due - time.monotonic())
        channel, human, hand = discord.rng.choice(hands)
        press = {"custom_id": "move", "component_type": 2}
        discord.world.interact(channel, payloads.user(human.id, human.name), press, hand)


async def run_floor(discord: StandIn, folder: Path, parties: list[Party], ours: Window) -> Window:
    plan = folder / "plan.json"
    plan.write_text(plan_of(ours, discord, parties))
    logins = len(discord.gateway.identified)
    async with BotProcess(
        discord, folder, command=(sys.executable, "-m", "benchmarks.floor", str(plan))
    ) as floor:
        await floor.until(lambda: len(discord.gateway.identified) > logins)
        pressing = asyncio.create_task(press_at_random(discord, parties, ours.tally.presses / ours.seconds))
        try:
            await asyncio.sleep(_SETTLING_SECONDS)
            return await measure(discord, floor, ours.seconds)
        finally:
            pressing.cancel()
