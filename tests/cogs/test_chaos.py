"""Seeded evenings on every venue, of presses, joins, leaves, removals, timeouts, restarts and errors."""

import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import cycle
from random import Random

import pytest

from bot.text.computers import nickname
from cogs.delivery.channel import RETRY_SECONDS
from cogs.delivery.live_message import BURIED_AFTER
from tests.club import open_club
from tests.cogs.boards.test_boards import assert_rebuild_changes_nothing
from tests.cogs.leaks import LeakCheck
from tests.cogs.principles import Principles
from tests.places import TOKENS_ONLY

STEPS = 64
CARDS = 32
"""In a deal. An evening then has more ends of rounds, and fewer computers' moves between presses."""
REGIONAL = {
    "complete_four": True,
    "matching": "match_or_pass",
    "bigger_sets": "equal_or_higher",
    "first_lead": "diamond_three",
    "open_with_card": True,
    "even_deal": True,
    "exchange": "choose",
    "exchange_sizes": [3, 2],
    "powers": [{"rank": "Q", "effect": "purge"}, {"rank": "2", "effect": "sweep", "name": "Twister"}],
}
ELSEWHERE = ("review", "practice", "daily", "command")
"""Buttons that lead away from the channel's table."""
CHANNEL_FAULTS = [
    *(
        ("PATCH", "/channels/*", *fault)
        for fault in [(503, 0), (429, 0), (404, 10008), (400, 50083), (403, 50013)]
    ),
    *(("POST", "/channels/*", *fault) for fault in [(500, 0), (400, 200000), (403, 160005)]),
    ("DELETE", "/channels/*", 500, 0),
]
TOKEN_FAULTS = [
    *(
        ("*", "/webhooks/*", *fault)
        for fault in [(404, 10015), (401, 50027), (400, 50035), (502, 0), (404, 10008), (403, 50001)]
    ),
    ("POST", "/interactions/*", 404, 10062),
]
WORD = re.compile(r"\w+")
PRESSURE = object()
NEWEST = "SELECT state FROM matches ORDER BY id DESC LIMIT 1"
LOST_REPLIES = ("POST webhooks", "PATCH webhooks", "DELETE webhooks")


class Evening:
    def __init__(self, club, venue, rng, reader):
        self.club, self.venue, self.rng = club, venue, rng
        self.members = [club.member(name) for name in ("Ann", "Ben", "Cy", "Dee")]
        self.members.append(club.member("Eve", manage_messages=True))
        self.podiums = {}
        self.leaks = LeakCheck(club, self.members, reader)
        self.faults = TOKEN_FAULTS + CHANNEL_FAULTS * (venue not in TOKENS_ONLY)
        self.changes = cycle([PRESSURE, club.shut_out, club.let_in])

    def press(self):
        """Mostly a move by whoever can make one; now and then any button that anyone can see."""
        rng, club = self.rng, self.club
        screens = [(member, seen) for member in self.members for seen in member.private[-2:]]
        choices = [
            (m, seen, b)
            for m, seen in screens
            for b in seen.buttons
            if b["custom_id"].startswith(("move", "complete"))
        ]
        if not choices or rng.random() < 0.3:
            screens += [(member, seen) for member in self.members for seen in club.public[-2:]]
            choices = [(member, seen, button) for member, seen in screens for button in seen.buttons]
            choices = [choice for choice in choices if not choice[2]["custom_id"].startswith(ELSEWHERE)]
        for member, seen, button in rng.choices(choices, k=rng.choice([1, 1, 1, 2, 3])) if choices else ():
            member.send_press("", seen, button["custom_id"])

    @property
    def is_denied(self):
        overwrites = self.club.env.backend.channels[self.club.channel.id].overwrites
        return self.venue == "changing" and any(overwrite.deny for overwrite in overwrites)

    @property
    def table_id(self):
        return self.club.query("SELECT max(id) FROM matches")[0][0]

    async def play_on(self):
        """A stretch of ordinary play, so that matches reach their ends."""
        for _ in range(20):
            for member in self.members:
                buttons = [button for seen in member.private[-1:] for button in seen.buttons]
                onward = (
                    b["custom_id"] for b in buttons if b["custom_id"].startswith(("move", "next_round"))
                )
                if custom_id := next(onward, None):
                    member.send_press("", member.hand, custom_id)
                    await self.club.settle()
                    self.leaks.assert_nothing_leaks()
                    break
            else:
                for member in self.members:
                    for action in ("add_computer", "deal", "hand"):
                        member.send_press("", self.club.public[-1], f"{action}:{self.table_id}")
                return

    def meddle(self):
        """Someone joins, leaves, removes a player, stops the match or is forgotten."""
        rng, table = self.rng, self.table_id
        actions = [f"join:{table}", f"confirm_leave:{table}", *[f"remove_player:{table}"] * 2] * 2
        action = rng.choice([*actions, "forget_me", f"overrule:{table}"])
        for member in rng.sample(self.members, 2 if "remove" in action else 1):
            member.send_press("", self.club.public[-1], action, values=[str(rng.randrange(6))])

    def break_something(self):
        rng, club = self.rng, self.club
        if self.venue != "channel" and rng.random() < 0.3:
            club.installs.lost_replies.append(rng.choice(LOST_REPLIES))
        else:
            method, path, status, code = rng.choice(self.faults)
            club.env.inject_error(method, path, status=status, code=code, times=rng.choice([1, 2]))

    def mend(self):
        self.club.env.backend.faults.clear()
        self.club.installs.lost_replies.clear()
        if self.venue == "changing":
            self.club.let_in()

    async def use(self, member, command, **options):
        """The others have only buttons."""
        if self.club.needs_app:
            self.club.installs.users.add(member.id)
        await member.slash(command, **options)

    async def change_channel(self):
        """The bot is shut out, is let in, or comes under pressure and has to post the table again."""
        club, change = self.club, next(self.changes)
        if change is PRESSURE:
            club.come_under_pressure()
            await self.rng.choice(self.members).chat(BURIED_AFTER)
        else:
            change()

    async def assert_a_press_catches_the_table_up(self):
        """Whatever has gone wrong, a player's press leaves the table as a new post would show it."""
        club = self.club
        self.mend()
        await club.wait(RETRY_SECONDS)
        table = club.env.bot.services.registry.in_channel(club.channel.id).view()
        seated = [member for member in self.members if (p := table.of_user(member.id)) and p.is_member]
        if seated:
            seated[0].send_press("", club.table, f"hand:{table.id}")
            await club.wait(4)
            before, shown = club.query(NEWEST), club.table
            await self.use(seated[0], "table")
            await club.wait(4)
            # An avatar that has become known changes only the layout.
            assert club.query(NEWEST) != before or WORD.findall(shown.text) == WORD.findall(club.table.text)

    def note_podiums(self):
        for seen in self.club.public:
            if seen.is_table and seen.offers("rematch"):
                self.podiums.setdefault(seen.view.id, seen.winner)

    def assert_results_are_fair(self):
        """The podium, the history and the boards name one winner, who earned it."""
        club, wins = self.club, Counter()
        results = """SELECT matches.id, winner_id, name, winning_computer, won_in_season, state
                     FROM matches LEFT JOIN people ON people.id = winner_id"""
        for table, winner, name, computer, counted, state in club.query(results):
            if table in self.podiums and name != "":
                assert self.podiums[table] == (name if computer is None else nickname(computer))
            if winner:
                ((present, first),) = club.query(
                    """SELECT sum(NOT absent), min(number) FROM rounds JOIN placings ON round_id = id
                       WHERE match_id = ? AND person_id = ?""",
                    *(table, winner),
                )
                saved = json.loads(state)
                assert 2 * present > saved["match"]["rounds_played"] - first + 1
                assert winner not in saved["conceded"] + saved["barred"]
                wins[winner] += bool(counted and name)
        board = (
            "SELECT person_id, score FROM scores JOIN boards ON id = board_id WHERE name = 'wins' AND season"
        )
        assert Counter(dict(club.query(board))) == wins
        # Nobody's skill grows from a round in which they were absent, or beat no person's seat.
        gains = """SELECT change FROM rating_history JOIN placings AS own USING (round_id, person_id)
                   WHERE change > 15 AND (absent OR NOT EXISTS (SELECT 1 FROM placings
                   WHERE round_id = own.round_id AND person_id AND place > own.place AND NOT removed))"""
        assert club.query(gains) == []

    async def step(self):
        rng, club, roll = self.rng, self.club, self.rng.random()
        if not club.query("SELECT 1 FROM matches WHERE status = 'open'"):
            self.mend()
            await club.wait(600)
            host, *guests = rng.sample(self.members, rng.randint(1, 4))
            if self.venue == "under_pressure":
                club.come_under_pressure()
            await self.use(host, "start", computers=2)
            for guest in guests:
                guest.send_press("", club.table, f"join:{self.table_id}")
            await club.settle()
        elif roll < 0.15:
            await self.play_on()
        elif roll < 0.19:
            await self.assert_a_press_catches_the_table_up()
        elif roll < 0.35 and self.venue == "changing":
            await self.change_channel()
        elif roll < 0.77:
            self.press()
        elif roll < 0.85:
            self.meddle()
        elif roll < 0.91:
            await club.wait(rng.choice([16, 61, 200, 900]))
        elif roll < 0.98:
            self.break_something()
        else:
            self.mend()
            await club.wait(20)
            # The bot was off for that long.
            club.query(
                """UPDATE matches SET state = json_set(state, '$.waiting_since',
                   json_extract(state, '$.waiting_since') - ?) WHERE status = 'open'""",
                rng.choice([0, 3600, 3 * 86400]),
            )
            await club.restart()
        await club.wait(rng.choice([0.1, 2]))


async def set_rules(club, preset, options):
    boss = club.member("Boss", app=True, manage_guild=True)
    if club.guild is None:  # Whoever opens a group's first table manages it.
        await boss.slash("start")
        await boss.slash("leave")
    await club.house(preset, boss, **options)


@pytest.mark.parametrize(
    ("seed", "venue", "preset", "options"),
    [
        (1, "channel", "president", {"seven_pass": True, "ten_discard": True, "exchange": "choose"}),
        (2, "changing", "daifugo", {"rounds": 2}),
        (3, "group_dm", "party", REGIONAL),
        (4, "server_without_bot", "president", {"rounds": 1, "max_players": 4}),
        (5, "commands_only_server", "tycoon", {"rounds": 2, "max_players": 3}),
        (6, "private_thread", "president", {"rounds": 2, "max_players": 4}),
        (7, "under_pressure", "tycoon", {"rounds": 1, "max_players": 3}),
    ],
)
async def test_every_table_ends_fairly_every_interaction_is_answered_once_and_no_hand_leaks(
    tmp_path, caplog, seed, venue, preset, options
):
    async with open_club(tmp_path / "a.db", seed=seed, user_install=True) as server:
        club = getattr(server, venue)() if venue in TOKENS_ONLY else server
        await set_rules(club, preset, options)
        club.rng.dealt = CARDS
        with closing(sqlite3.connect(club.settings.database)) as reader:
            evening, principles = Evening(club, venue, Random(seed), reader), Principles(club)
            for step in range(6 * STEPS):
                # An evening in which too little has been finished goes on, so that no seed needs to be lucky.
                won = any(evening.podiums.values()) or "rounds" not in options
                if step >= STEPS and won and club.query("SELECT count(*) FROM rounds")[0][0] >= 2:
                    break
                was_denied = evening.is_denied
                await evening.step()
                principles.check(denied=was_denied and evening.is_denied)
                evening.leaks.assert_nothing_leaks()
                evening.note_podiums()
        evening.mend()
        played = club.query("SELECT count(*) FROM rounds")[0][0]
        for _ in range(4):
            await club.wait(12 * 3600)

        assert club.query("SELECT count(*) FROM matches WHERE status != 'closed'") == [(0,)]
        assert 2 <= club.query("SELECT count(*) FROM rounds")[0][0] <= played + 2
        evening.note_podiums()
        assert any(evening.podiums.values()) or "rounds" not in options
        evening.assert_results_are_fair()
        await assert_rebuild_changes_nothing(club)
        callbacks = Counter(
            int(request.path.split("/")[2])
            for request in club.env.http_requests
            if "callback" in request.path
        )
        assert set(callbacks) == set(club.env.backend.interactions)
        # SimCord refuses a second answer, so only one that follows an injected loss is allowed.
        assert "40060" not in caplog.text
        assert callbacks.total() - len(callbacks) <= caplog.text.count("code 10062")
        assert not [record for record in caplog.records if record.levelname == "ERROR"]
        assert 40094 not in [code for code, _, _ in club.installs.refused]
        # Only a try shows that a private thread is shut.
        assert bool(club.channel_requests()) == (venue in ("channel", "changing", "private_thread"))
