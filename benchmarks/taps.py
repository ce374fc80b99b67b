"""This benchmark counts the taps and the requests that a move takes, with the real bot on a simulated clock.

Each player decides as a computer would, from a view of their own hand, and then has to find that move on
their screen. Thinking times are log-normal with a median of 4 seconds; about one in twenty passes 15.

With `--teasing`, every waiting player and one watcher react and give orders after each human's move, if
they are allowed to.
"""

import argparse
import asyncio
import json
import math
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import simcord
from simcord.components import walk_components

from bot.app import create_bot
from bot.config import Settings
from bot.text.cards import card_label
from cogs.core.components import Style
from cogs.table_screens.card_codes import read_move_code
from engine.moves import Move
from engine.players import easy
from engine.records import Record
from engine.views import seat_view

TABLES = (("president", 4, 0), ("daifugo", 4, 0), ("daifugo", 3, 0), ("daifugo", 2, 2), ("daifugo", 1, 3))
"""Each table has its rules, its number of humans and its number of computers."""
ROUNDS = 10
MEDIAN_THOUGHT, THOUGHT_SPREAD = 4.0, 0.8


class Evening:
    def __init__(self, env: simcord.Env, database: Path, humans: int, teasing: bool) -> None:
        self.env, self.database = env, database
        guild = env.create_guild()
        self.channel = guild.create_text_channel("cards")
        self.humans = [guild.add_member(env.create_user(f"Player {n}")) for n in range(humans)]
        self.watcher = guild.add_member(env.create_user("Watcher")) if teasing else None
        self.counts: Counter[str] = Counter()

    def query(self, sql: str) -> list[Any]:
        with closing(sqlite3.connect(self.database)) as connection:
            return [value for (value,) in connection.execute(sql)]

    def screen(self, human: simcord.MemberActor | None) -> simcord.ResponseMessage:
        """Return a player's newest private message, or the newest public one if `human` is None."""
        stored = self.env.backend.messages[self.channel.id].values()
        seen = [
            m for m in stored if m.is_ephemeral == bool(human) and m.visible_to(human.id if human else None)
        ]
        return simcord.ResponseMessage(self.env, seen[-1])

    def buttons(self, human: simcord.MemberActor) -> list[dict[str, Any]]:
        return [part for part in walk_components(self.screen(human).components) if part["type"] == 2]

    async def tap(self, human: simcord.MemberActor, button: dict[str, Any]) -> None:
        self.counts["taps"] += 1
        await human.click(self.screen(human), custom_id=button["custom_id"])

    async def press_any(self, human: simcord.MemberActor, action: str) -> bool:
        """Press the first enabled button that has this id, if there is one. It is not a tap of a move."""
        for button in self.buttons(human):
            if button["custom_id"].startswith(f"{action}:") and not button.get("disabled"):
                await human.click(self.screen(human), custom_id=button["custom_id"])
                return True
        return False

    async def tease(self) -> None:
        if self.watcher:
            await self.press_any(self.watcher, "react_apart")
            for human in self.humans:
                self.counts["reactions"] += await self.press_any(human, "react")
                if await self.press_any(human, "order"):
                    self.counts["orders"] += await self.press_any(human, "give_order")

    async def make(self, human: simcord.MemberActor, move: Move, any_suits: bool) -> None:
        def find() -> dict[str, Any] | None:
            for button in self.buttons(human):
                action, *_, code = button["custom_id"].split(":")
                faces = read_move_code(code).faces if action == "move" else None
                alike = (
                    any_suits
                    and faces is not None
                    and [f.rank for f in faces] == [f.rank for f in move.faces]
                )
                if faces == move.faces or alike:
                    return button
            return None

        if not find():
            for label in ("Choose cards", *(card_label(face.card) for face in move.faces)):
                grey = (b for b in self.buttons(human) if b["label"] == label and b["style"] == Style.GREY)
                await self.tap(human, next(grey))
        button = find()
        assert button is not None
        await self.tap(human, button)
        self.counts["human moves"] += 1

    async def play(self, rules: str, computers: int, rng: Random) -> None:
        host = self.humans[0]
        await host.slash(self.channel, "president start", rules=rules, rounds=ROUNDS, computers=computers)
        for human in self.humans[1:]:
            await human.click(self.screen(None), label="Join")
        await host.click(self.screen(None), label="Deal")
        if self.watcher:
            await self.watcher.click(self.screen(None), label="My hand")
        while (saved := json.loads(self.query("SELECT state FROM matches")[0]))["phase"] != "closed":
            people = [player["number"] for player in saved["players"] if player["person"]]
            round_ = Record.model_validate(saved["round"]).round()
            seat = round_.position.turn
            if seat is None and len(people) == 1:  # A solo table waits on its result.
                await host.click(self.screen(host), label="Next round")
                continue
            if seat is None or saved["match"]["seating"][seat] not in people:
                await self.env.advance_time(0.3)
                continue
            human = self.humans[people.index(saved["match"]["seating"][seat])]
            await self.env.advance_time(min(rng.lognormvariate(math.log(MEDIAN_THOUGHT), THOUGHT_SPREAD), 55))
            if self.buttons(human)[0]["label"].startswith("Paused"):
                await self.tap(human, self.buttons(human)[0])
            await self.make(human, easy.choose(seat_view(round_, seat)), any_suits=rules == "president")
            await self.tease()
        await self.env.advance_time(5)
        self.counts["moves"] = sum(self.query("SELECT json_array_length(record, '$.moves') FROM rounds"))
        for request in self.env.http_requests:
            if request.path.startswith("/channels/"):
                self.counts["requests"] += 1
                if request.method == "DELETE":  # Each mention is deleted once.
                    self.counts["mentions"] += 1


async def main(teasing: bool) -> None:
    print("rules      humans computers  moves  mentions  taps/move  requests/move  reactions  orders")
    for seed, (rules, humans, computers) in enumerate(TABLES):
        with tempfile.TemporaryDirectory() as folder:
            settings = Settings.model_construct(database=Path(folder) / "taps.db", global_limit=1e9)
            # With a settle time under the computers' pace, the bot's timers wait for the simulated clock.
            async with simcord.run(create_bot(settings, rng=Random(seed)), settle_timeout=1.0) as env:
                evening = Evening(env, settings.database, humans, teasing)
                await evening.play(rules, computers, Random(seed))
        counts = evening.counts
        print(
            f"{rules:10} {humans:6} {computers:9} {counts['moves']:6} {counts['mentions']:9}"
            f" {counts['taps'] / counts['human moves']:10.3f} {counts['requests'] / counts['moves']:14.3f}"
            f" {counts['reactions']:10} {counts['orders']:7}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teasing", action="store_true")
    asyncio.run(main(parser.parse_args().teasing))
