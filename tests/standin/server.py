"""The server on loopback, and what lies between a request and its route: latency, faults and limits."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack
from random import Random
from typing import Any, Self

import orjson
from aiohttp import BodyPartReader, web

from tests.standin import routes
from tests.standin.faults import Fault, Faults
from tests.standin.gateway import Gateway
from tests.standin.limits import Bucket, GlobalLimit, Limits
from tests.standin.quirks import Quirk
from tests.standin.routes import Refused
from tests.standin.world import World

_BASE = "/api/v10"
_MESSAGE_ROUTES = ("channels", "interactions", "webhooks")
_STATUSES = {Fault.BAD_GATEWAY: 502, Fault.UNAVAILABLE: 503}
_STEP_SECONDS = 10
_QUIET_SECONDS = 0.004
_DISCORDS = Limits()


class StandIn:
    """`latency` is one way, in seconds. A request takes from half to one and a half times it to arrive."""

    token = "stand-in.bot-token.that-no-log-may-hold"

    def __init__(self, *, latency: float = 0, limits: Limits = _DISCORDS, seed: int = 0) -> None:
        self.latency = latency
        self.rng = Random(seed)
        self.faults = Faults(self.rng)
        self.gateway = Gateway(self.token, latency)
        self.world = World(self.gateway, limits)
        self.api_url = ""
        self.open = False
        self.global_limit = GlobalLimit(limits.everything)
        self._serving = AsyncExitStack()
        self._begun = self._served = 0

    async def __aenter__(self) -> Self:
        listener = socket.create_server(("127.0.0.1", 0))
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        self.api_url, self.gateway.url = f"http://{address}{_BASE}", f"ws://{address}/"
        runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.1)
        await runner.setup()
        self._serving.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener, backlog=4096).start()
        self.open = True
        return self

    async def __aexit__(self, *_: object) -> None:
        self.open = False
        await self._serving.aclose()
        assert not self.world.exposed, f"A hand was shown to everyone:\n{self.world.exposed[0]}"

    async def let_pass(self, seconds: float) -> None:
        """Put the clock forward in short steps, each once the bot has done what the last one made due."""
        for _ in range(round(seconds / _STEP_SECONDS)):
            await self._quiet()
            self.world.clock.put_forward(_STEP_SECONDS)
        await self._quiet()

    async def _quiet(self) -> None:
        while True:
            served = self._served
            await self.gateway.ping()
            await asyncio.sleep(_QUIET_SECONDS)
            if served == self._served == self._begun and not self.world.awaits_response():
                return

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if not request.path.startswith(_BASE):
            return await self.gateway.serve(request)
        self._begun += 1
        try:
            return await self._serve(request)
        finally:
            self._served += 1

    async def _serve(self, request: web.BaseRequest) -> web.Response:
        path = request.path.removeprefix(_BASE).strip("/").split("/")
        try:
            body = await _body(request)
        except ConnectionError:
            return web.Response(status=400)
        way_in = self.latency * self.rng.uniform(0.5, 1.5)
        await asyncio.sleep(way_in)
        fault = self.faults.draw(f"{request.method} {path[0]}") if path[0] in _MESSAGE_ROUTES else None
        if fault in _STATUSES or fault is Fault.RESET_BEFORE:
            response = web.Response(status=_STATUSES.get(fault, 500), text="upstream error")
        elif fault is Fault.RATE_LIMITED:
            response = _too_many(0.2, "shared", {})
        else:
            try:
                response = self._route(request, path, body, self.latency + way_in)
            except Refused as refusal:
                response = self._refuse(refusal, {})
        if response.status == 404:
            self.world.tally.not_found[f"{request.method} {path[0]}"] += 1
        await asyncio.sleep(self.latency + (self.faults.slow_seconds if fault is Fault.SLOW else 0))
        if fault in (Fault.RESET_BEFORE, Fault.RESET_AFTER) and request.transport:
            request.transport.abort()
        return response

    def _route(self, request: web.BaseRequest, path: list[str], body: Any, injected: float) -> web.Response:
        world, method = self.world, request.method
        match path:
            case ["interactions", _, token, "callback"]:
                if (asked := world.interactions.get(token)) is None:
                    raise Refused(404, 10062, "Unknown interaction")
                result = routes.callback(world, asked, body, injected)
                return _reply(result if "with_response" in request.query else None, {})
            case ["webhooks", _, token, *rest]:
                if (held := world.interactions.get(token)) is None or not held.responded:
                    raise Refused(404, 10015, "Unknown Webhook")
                if world.now() >= held.dies_at:
                    raise Refused(401, 50027, "Invalid Webhook Token")
                is_follow_up = method == "POST" and not held.thinking
                return self._within(
                    "follow-ups" if is_follow_up else "token",
                    held.channel.follow_up_bucket if is_follow_up else held.bucket,
                    lambda: routes.by_token(world, held, method, rest, body),
                )
        if request.headers.get("Authorization") != f"Bot {self.token}":
            raise Refused(401, 0, "401: Unauthorized")
        if wait := self.global_limit.take():
            world.tally.limited["global"] += 1
            return _too_many(wait, "global", {"X-RateLimit-Global": "true"})
        if path[0] != "channels":
            return _reply(routes.application(world, method, path, body), {})
        if (channel := world.channels.get(int(path[1]))) is None:
            raise Refused(404, 10003, "Unknown Channel")
        channel.requests += 1
        if not channel.has_bot:
            raise Refused(403, 50001, "Missing Access")
        if (method, path[2:]) == ("POST", ["threads"]) and channel.thread_bucket:
            if Quirk.NO_THREADS in world.quirks:
                raise Refused(403, 50013, "Missing Permissions")
            return self._within("threads", channel.thread_bucket, lambda: world.add_thread(channel, body))
        if (method, path[2:]) == ("DELETE", []) and channel.thread:
            return _reply(world.channels.pop(channel.id).thread, {})
        if (method, path[2:]) == ("PATCH", []) and channel.thread:
            channel.thread["name"] = body.get("name", channel.thread["name"])
            channel.thread["thread_metadata"]["archived"] = body.get("archived", False)
            return _reply(channel.thread, {})
        return self._within(
            "channel", channel.bucket, lambda: routes.in_channel(world, channel, method, path[2:], body)
        )

    def _within(self, limit: str, bucket: Bucket, route: Callable[[], object]) -> web.Response:
        wait, headers = bucket.take()
        if wait:
            self.world.tally.limited[limit] += 1
            return _too_many(wait, "user", headers)
        try:
            return _reply(route(), headers)
        except Refused as refusal:
            return self._refuse(refusal, headers)

    def _refuse(self, refusal: Refused, headers: dict[str, str]) -> web.Response:
        self.world.tally.errors[refusal.code] += 1
        return _reply({"code": refusal.code, "message": refusal.message}, headers, refusal.status)


async def _body(request: web.BaseRequest) -> Any:
    if request.content_type != "multipart/form-data":
        return orjson.loads(await request.read() or "{}")
    body = {}
    async for part in await request.multipart():
        if isinstance(part, BodyPartReader) and part.name == "payload_json":
            body = orjson.loads(await part.read())
    return body


def _reply(data: object, headers: dict[str, str], status: int = 200) -> web.Response:
    if data is None:
        return web.Response(status=204, headers=headers)
    # discord.py parses JSON only if the type has no charset.
    return web.Response(
        body=orjson.dumps(data), status=status, headers=headers, content_type="application/json"
    )


def _too_many(wait: float, scope: str, headers: dict[str, str]) -> web.Response:
    # Without Via, discord.py takes a 429 for a Cloudflare ban.
    headers |= {"Via": "1.1 google", "Retry-After": str(int(wait) + 1), "X-RateLimit-Scope": scope}
    told = {"message": "You are being rate limited.", "retry_after": wait, "global": scope == "global"}
    return _reply(told, headers, 429)
