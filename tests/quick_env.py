"""SimCord on its virtual clock alone, so that a test takes the same course however busy the machine is.

SimCord gives each timer a twin in real time, and polls to learn whether the bot has finished. Here the bot's
timers fire only when the virtual clock reaches them, and its SQL and its threads give their results in the
order in which they were asked, whenever the bot has nothing else to do. This leans on private parts of
asyncio, aiosqlite and the pinned version of SimCord.
"""

import asyncio
import contextvars
import copy
import heapq
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, wraps
from itertools import count
from types import SimpleNamespace
from typing import NamedTuple

import aiosqlite
import discord
import orjson
import simcord
from simcord import _dpy_internals, _runtime, components, gateway, results
from simcord.http import router

SHORT_SECONDS = 4.5
"""Settling moves the clock on through timers this short, for this long at most. Others need `Club.wait`."""
_TICK = 0.000001
"""The clock's smallest step."""
_MOST_TURNS = 1_000_000
"""A bot that takes this many turns of the loop at one instant will never stop."""
_translated = {}


def _deep_copy(payload):
    """Several times quicker than `copy.deepcopy`, which SimCord puts each payload through again and again."""
    try:
        return orjson.loads(orjson.dumps(payload))
    except TypeError:
        return copy.deepcopy(payload)


def _monotonic():
    """SimCord's own has an import statement, and the loop reads the clock at every turn."""
    env = _runtime._selected_env(driver=False)
    return env.backend.clock.elapsed if env else _dpy_internals.real_monotonic()


def _now(_cls, zone=None, plain=_dpy_internals._ClockDatetime.now):
    """SimCord's own has an import statement too, and the scheduler reads the clock for every timer."""
    env = _runtime._selected_env() if zone else None
    return env.now().astimezone(zone) if env else plain(zone)


@lru_cache(maxsize=2048)
def _validated(written, flags, plain=components.validate_components):
    return orjson.dumps(plain(orjson.loads(written), flags=flags))


def _validate_once(tree, *, flags=0, plain=components.validate_components):
    """SimCord checks each message several times over, and many tests send the same ones."""
    try:
        written = orjson.dumps(tree)
    except TypeError:
        return plain(tree, flags=flags)
    return orjson.loads(_validated(written, flags))


@wraps(discord.app_commands.Group.get_translated_payload)
async def _translate_once(group, tree, translator, plain=discord.app_commands.Group.get_translated_payload):
    """Every bot that a test starts would translate the same commands for each of Discord's locales."""
    key = type(translator), orjson.dumps(group.to_dict(tree))
    if key not in _translated:
        _translated[key] = await plain(group, tree, translator)
    return _deep_copy(_translated[key])


def _new_connection(connection, *arguments, plain=aiosqlite.Connection.__init__, **options):
    """A connection that the bot opens gives its statements to the environment, and starts no thread."""
    plain(connection, *arguments, **options)
    if isinstance(env := _runtime._selected_env(driver=False), QuickEnv):
        connection._tx = SimpleNamespace(put_nowait=lambda job: env._add_job(*job))
        connection._thread = SimpleNamespace(start=lambda: None)


components.deepcopy = results.deepcopy = _deep_copy
gateway.copy = router.copy = SimpleNamespace(deepcopy=_deep_copy)
_dpy_internals._clock_monotonic = _monotonic
_dpy_internals._ClockDatetime.now = classmethod(_now)
components.validate_components = _validate_once
discord.app_commands.Group.get_translated_payload = _translate_once
aiosqlite.Connection.__init__ = _new_connection


class _Timer(NamedTuple):
    when: float
    number: int
    is_short: bool
    handle: asyncio.TimerHandle


class QuickEnv(simcord.Env):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._timers = []
        self._numbers = count()
        self._jobs = deque()
        """Pairs of a future and the function that gives its result."""
        self._waiting = []
        """The futures of those who wait for the bot to have nothing to do."""
        self._turns = None
        """For how many turns of the loop the bot has been busy, or None while it is idle."""

    def _capture_errors(self):
        """SimCord calls this once it has hooked the loop for a new bot, so our hooks replace its own here."""
        super()._capture_errors()
        loop, plain = self._loop, self._runtime
        loop.call_soon, loop.call_soon_threadsafe = plain.call_soon, plain.call_soon_threadsafe

        def call_at(when, callback, *arguments, context=None):
            if _runtime._selected_env(driver=False) is not self:
                return plain.call_at(when, callback, *arguments, context=context)
            seconds = max(when - self._virtual_time, _TICK)
            handle = asyncio.TimerHandle(self._virtual_time + seconds, callback, arguments, loop, context)
            timer = _Timer(handle.when(), next(self._numbers), seconds <= SHORT_SECONDS, handle)
            heapq.heappush(self._timers, timer)
            self._watch()
            return handle

        def run_in_executor(executor, function, *arguments):
            if _runtime._selected_env(driver=False) is not self:
                return plain.run_in_executor(executor, function, *arguments)
            if loop._default_executor is None:
                loop.set_default_executor(ThreadPoolExecutor())
            future = loop.create_future()
            self._add_job(future, (executor or loop._default_executor).submit(function, *arguments).result)
            return future

        def report(loop, context):
            if "handle" in context and _is_the_bots(context["handle"]):
                self._record_error(context["exception"])
            loop.default_exception_handler(context)

        # The loop's own `call_later` goes through `call_at`.
        loop.call_at, loop.call_later, loop.run_in_executor = call_at, plain.call_later, run_in_executor
        loop.set_exception_handler(report)

    def _add_job(self, future, function):
        self._jobs.append((future, function))
        self._watch()

    def _watch(self):
        if self._turns is None and not self._loop.is_closed():
            self._turns = 0
            self._loop.call_soon(self._turn, context=contextvars.Context())

    def _turn(self):
        """Run at each turn of the loop until the bot is idle, and then wake whoever waits for that."""
        self._turns += 1
        if self._turns > _MOST_TURNS:
            return self._wake(TimeoutError("the bot never settles"))
        if any(map(_is_the_bots, self._loop._ready)):
            pass
        elif self._jobs:
            _run_job(*self._jobs.popleft())
        elif self._waiting or self._operation_label not in ("start", "restart_bot", "shutdown"):
            return self._wake()
        elif not self._loop._ready:
            # The bot is waiting while it starts or stops, when no test can move the clock.
            if not (timer := self._next_timer()):
                return self._wake()
            self._move_clock(timer.when)
            self._fire_timers()
        self._loop.call_soon(self._turn)
        return None

    def _wake(self, error=None):
        waiting, self._waiting, self._turns = self._waiting, [], None
        for future in waiting:
            if not future.done():
                future.set_exception(error) if error else future.set_result(None)

    async def _until_idle(self):
        """Let the bot do all that it can without the clock moving."""
        while True:
            self._waiting.append(idle := self._loop.create_future())
            self._watch()
            await idle
            if not self._fire_timers():
                return

    def _next_timer(self):
        while self._timers and self._timers[0].handle.cancelled():
            heapq.heappop(self._timers)
        return self._timers[0] if self._timers else None

    def _fire_timers(self):
        """Hand the loop the timers that are due, and say whether there were any."""
        fired = False
        while (timer := self._next_timer()) and timer.when <= self._virtual_time + _TICK / 2:
            self._loop._ready.append(heapq.heappop(self._timers).handle)
            fired = True
        return fired

    async def _settle_internal(self, **_options):
        latest = self._virtual_time + SHORT_SECONDS
        await self._until_idle()
        while soon := [
            timer.when
            for timer in self._timers
            if timer.is_short and timer.when <= latest and not timer.handle.cancelled()
        ]:
            await self._advance_to(min(soon))

    async def _advance_to(self, target, _deadline=None):
        self._process_resource_deadlines()
        await self._until_idle()
        while self._virtual_time + _TICK / 2 < target:
            timer = self._next_timer()
            stops = [target, timer and timer.when, self._next_resource_deadline()]
            self._move_clock(min(stop for stop in stops if stop is not None))
            self._fire_timers()
            await self._until_idle()

    async def _detach_bot(self):
        await super()._detach_bot()
        self._timers.clear()


def _is_the_bots(handle):
    return handle._context.get(_runtime._BOT_SCOPE) is not None


def _run_job(future, function):
    try:
        result = function()
    except Exception as error:
        if future and not future.done():
            future.set_exception(error)
    else:
        if future and not future.done():
            future.set_result(result)
