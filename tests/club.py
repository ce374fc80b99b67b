"""A server on SimCord with the real bot in it, and members who see and press what is on their screens."""

import asyncio
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import create_bot
from bot.config import Settings
from bot.db.database import Database
from bot.tables.states import Phase
from cogs.art.emojis import IMAGES
from engine.cards import ONE, parse_cards
from tests.drawings import forget_drawings
from tests.installs import Installs
from tests.places import Places
from tests.quick_env import QuickEnv
from tests.seen import GREEN, does, move_of, name_of, seen_now


class Member:
    def __init__(self, club, actor):
        self.club, self.actor = club, actor
        self.id, self.name = actor.id, actor.name

    @property
    def private(self):
        """The private messages on their screen, oldest first."""
        stored = self.club.stored()
        return [seen_now(self.club.env, m) for m in stored if m.is_ephemeral and m.visible_to(self.id)]

    @property
    def hand(self):
        """Their newest private message."""
        stored = [m for m in self.club.stored() if m.is_ephemeral and m.visible_to(self.id)]
        return seen_now(self.club.env, stored[-1])

    def _answer(self, result):
        assert result.acknowledged, "the interaction got no answer"
        self.result = result
        answer = result.followups[-1] if result.followups else result.response
        if answer is None:
            return None
        return seen_now(self.club.env, self.club.env.backend.get_message(answer.channel_id, answer.id))

    async def slash(self, command, channel=None, **options):
        result = await self.actor.slash(channel or self.club.channel, f"president {command}", **options)
        return self._answer(result)

    async def suggestions(self, command, option, typed):
        return await self.actor.autocomplete(self.club.channel, f"president {command}", option, typed)

    async def press(self, action, on=None):
        """Press a button of their hand, or of another message. `tests.seen` says how a button is named."""
        on = on or self.hand
        return self._answer(await self.actor.click(on.message, custom_id=on.id_of(action)))

    async def press_table(self, action):
        return await self.press(action, self.club.table)

    async def pick(self, action, *values, on=None):
        """Pick in a menu: options by their values or labels, or else members, roles or channels."""
        on = on or self.hand
        menu = on.menu(action, *values)
        by_label = {option["label"]: option["value"] for option in menu.get("options", [])}
        if does(menu, action):
            by_label |= {value: value for value in by_label.values()}
        chosen = [by_label[value] if by_label else value for value in values]
        return self._answer(await self.actor.select(on.message, chosen, custom_id=menu["custom_id"]))

    async def set_level(self, level):
        """As host, choose how well the computers play."""
        await self.press_table("rules")
        await self.pick("choose_level", level)

    async def pick_in(self, group):
        """Turn to a page of the option editor."""
        return await self.pick("edit_group", group)

    async def press_beside(self, name):
        """Press the switch that is labelled with a name, or else the button beside the line that has it."""
        if labelled := [label for label in self.hand.labels if name in label]:
            return await self.press(labelled[0])
        sections = (part for part in self.hand.components if part["type"] == 9)
        (section,) = (part for part in sections if part["components"][0]["content"].startswith(f"**{name}**"))
        return self._answer(
            await self.actor.click(self.hand.message, custom_id=section["accessory"]["custom_id"])
        )

    async def try_again(self, on=None):
        """Open a refused form again, by the one button of its refusal."""
        (action,) = (on or self.hand).actions
        return await self.press(action, on)

    async def submit(self, **fields):
        """Fill in the form that the last press opened."""
        return self._answer(await self.actor.submit_modal(self.result, fields))

    def send_press(self, action, on, custom_id=None, kind=3, **data):
        """A press from a client whose screen may be out of date. It is in flight until `club.settle()`."""
        backend = self.club.env.backend
        record, payload = simcord.interactions.base_payload(
            backend,
            type=kind,
            channel_id=self.club.channel.id,
            guild_id=self.club.guild and self.club.guild.id,
            user_id=self.id,
            data={"custom_id": custom_id or on.id_of(action), "component_type": 2, **data},
        )
        stored = backend.get_message(self.club.channel.id, on.id)
        payload["message"] = dict(simcord.backend.serializers.message_payload(backend, stored))
        record.source_message_id = on.id
        backend.emit("INTERACTION_CREATE", payload)
        return simcord.InteractionResult(self.club.env, record)

    async def press_stale(self, action, on, custom_id=None, **data):
        result = self.send_press(action, on, custom_id, **data)
        await self.club.settle()
        return self._answer(result)

    async def press_id(self, custom_id, *values, typed=None):
        """Press, pick in or submit an id, from a private message that need not carry it."""
        on = self.hand if self.private else await self.slash("help")
        if typed is not None:
            field = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": typed}}
            return await self.press_stale("", on, custom_id, kind=5, components=[field])
        picked = {"component_type": 3, "values": list(values)} if values else {}
        return await self.press_stale("", on, custom_id, **picked)

    async def chat(self, count=1):
        for _ in range(count):
            await self.actor.send(self.club.channel, "hello")

    async def play_simply(self):
        """Press the first play on offer, or else whatever moves the game on. False if nothing does."""
        for seen in reversed(self.private):
            onward = [c for c in seen.controls if move_of(c) or c["custom_id"].startswith("next_round:")]
            if onward:
                button = min(onward, key=lambda button: button["style"] != GREEN)
                self._answer(await self.actor.click(seen.message, custom_id=button["custom_id"]))
                return True
            if seen.drawn_by("hand_screen") and seen.view.seat:
                break  # This is their hand, and any above it are from before a restart.
        return False


class Club(Places):
    def __init__(self, env, settings, rng, guild=None, channel=None):
        self.env, self.settings, self.rng = env, settings, rng
        self.guild = guild if guild or channel else env.create_guild()
        self.channel = channel or self.guild.create_text_channel("cards")

    def elsewhere(self, channel=None, guild=None):
        """Another channel of this server; or, with none given, another server."""
        return Club(self.env, self.settings, self.rng, channel.guild if channel else guild, channel)

    def member(self, name, user=None, app=False, **permissions):
        """With `app`, they have added the app to their own account."""
        roles = (
            [self.guild.create_role(name[:20], permissions=discord.Permissions(**permissions))]
            if permissions and self.guild
            else []
        )
        user = user or self.env.create_user(name)
        if app:
            self.installs.users.add(user.id)
        return Member(self, self.admit(user, roles))

    def stored(self):
        return sorted(self.env.backend.messages.get(self.channel.id, {}).values(), key=lambda m: m.id)

    @property
    def public(self):
        bot_id = self.env.backend.bot_user.id
        return [seen_now(self.env, m) for m in self.stored() if not m.is_ephemeral and m.author_id == bot_id]

    @property
    def mentions(self):
        """The public messages that call someone by a mention."""
        return [seen for seen in self.public if "<@" in seen.message.content]

    @property
    def tables(self):
        """The tables' own messages, oldest first."""
        return [seen for seen in self.public if seen.is_table]

    @property
    def table(self):
        """The newest message of a table, or where there is none the newest public one."""
        public = self.public
        return next((seen for seen in reversed(public) if seen.is_table), public[-1])

    @property
    def live(self):
        """The table that is open here, as the bot holds it."""
        return self.env.bot.services.registry.in_channel(self.channel.id)

    @property
    def pile(self):
        return self.table.pile

    def seat(self, name):
        """A player, as the table's message knows them."""
        table = self.table.view
        return next(player for player in (*table.players, *table.departed) if name_of(player) == name)

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.settings.database)) as database, database:
            return database.execute(sql, values).fetchall()

    async def settle(self):
        await self.env.settle()

    async def wait(self, seconds):
        await self.env.advance_time(seconds + 0.001)  # A deadline itself may be rounded up.

    async def restart(self):
        await self.env.restart_bot(create_bot(self.settings, rng=self.rng))

    async def house(self, preset="president", boss=None, **options):
        """Have a manager import these rules and make them the default."""
        boss = boss or self.member("Boss", manage_guild=True)
        await boss.slash("decrees")
        await boss.press("edit_home")
        await boss.press("editor_more")
        await boss.press("ask_file")
        await boss.submit(file=("rules.json", json.dumps({"preset": preset, "options": options}).encode()))
        await boss.press("make_default")
        return boss

    async def lobby(self, *names, **options):
        """Members in a lobby that the first of them opened, having added the app if that takes it."""
        members = [name if isinstance(name, Member) else self.member(name) for name in names]
        if self.needs_app:
            self.installs.users.add(members[0].id)
        await members[0].slash("start", **options)
        for member in members[1:]:
            await member.press_table("join")
        return members

    async def dealt(self, *names, hands=None, **options):
        """Members at a table that has been dealt. With `hands`, the first of them is on the dealer's left."""
        members = await self.lobby(*names, **options)
        if hands:
            self.rng.stack(hands)
        await members[0].press_table("deal")
        return members

    async def step(self, members):
        """Let the first member who can press something do so."""
        for member in members:
            if await member.play_simply():
                return member
        raise AssertionError(f"nobody can move: {self.table} {[member.hand for member in members]}")

    async def play_until(self, members, done):
        for _ in range(1500):
            if done():
                return
            await self.step(members)
        raise AssertionError("the match did not get there")

    async def play_round(self, members):
        await self.play_until(members, lambda: self.table.phase in (Phase.BETWEEN, Phase.CLOSED))

    async def finish_in_order(self, *order):
        """Play the round so that members go out in this order. All but the next pass whenever they may."""
        live = self.live
        while live.table.phase is Phase.PLAYING:
            runner = next(member for member in order if not member.hand.is_out)
            member = next(member for member in order if member.hand.my_turn)
            if member is runner or member.hand.leads:
                await member.play_simply()
            else:
                await member.press("pass")

    async def play_match(self, members):
        await self.play_until(members, lambda: self.table.phase is Phase.CLOSED)


class Deck(Random):
    """A seeded generator whose next deal can be stacked, so that a test knows who holds what."""

    _hands = None
    dealt = None
    """How many cards are dealt in all, if not the whole deck. A stacked deal has as many as it needs."""

    def stack(self, hands):
        """Deal these cards, from the dealer's left. Whatever they leave out is dealt round after them."""
        # The deck is shuffled as hands of one card.
        self._hands = [[ONE[card] for card in parse_cards(hand)] for hand in hands]

    def sample(self, population, k):
        if self._hands and k == len(self._hands):
            return [population[0]] * (k - 1) + [population[-1]]  # The last seat deals.
        return super().sample(population, k)

    def shuffle(self, cards):
        super().shuffle(cards)
        stacked = len(self._hands) * max(map(len, self._hands)) if self._hands else 0
        if self._hands:
            hands, self._hands = self._hands, None
            rest = list(cards)
            for card in (card for hand in hands for card in hand):
                rest.remove(card)
            for index in range(len(cards)):
                hand = hands[index % len(hands)]
                cards[index] = hand.pop() if hand else rest.pop()
        if self.dealt:
            del cards[max(self.dealt, stacked) :]


@cache
def empty_database():
    """The file that a first start leaves."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "empty.db"

        async def migrate():
            database = Database(path)
            await database.open()
            await database.close()

        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, migrate()).result()
        return path.read_bytes()


@asynccontextmanager
async def open_club(database, seed=1, first_start=False, user_install=False, **settings):
    """Unless it is its `first_start`, the bot finds its database made and its emojis uploaded.

    It makes no backups unless asked, because their hourly check slows any test in which weeks pass.
    """
    given = {"database": database, "computer_delay": 0, "global_limit": 1e9, "backups": False, **settings}
    forget_drawings()
    settings, rng = Settings.model_construct(**given), Deck(seed)
    env = QuickEnv(create_bot(settings, rng=rng))
    installs = Installs(env.backend, user_install)
    if not first_start:
        for name in IMAGES:
            env.backend.create_application_emoji(name)
        if database.parent.exists() and not database.exists():
            database.write_bytes(empty_database())
    await env.start()
    try:
        yield Club(env, settings, rng)
    finally:
        await env.shutdown()
    assert not env.errors
    assert not [message.text for message in installs.published if message.holds_hand], "a hand was public"
