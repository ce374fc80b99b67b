"""The gateway: identifying, sharding, delayed events, and resuming with a replay."""

import asyncio
import secrets
import time
import zlib
from collections import deque
from contextlib import suppress
from enum import IntEnum

import orjson
from aiohttp import WSMsgType, web

from tests.standin import payloads
from tests.standin.payloads import Json

_REPLAYABLE = 5000
_BAD_TOKEN = 4004


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    RECONNECT = 7
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class _Link:
    """One socket. Frames leave in order, each after the latency."""

    def __init__(self, socket: web.WebSocketResponse, latency: float, compressed: bool) -> None:
        self.socket = socket
        self.pong = asyncio.Event()
        self._latency = latency
        self._zlib = zlib.compressobj(1) if compressed else None
        self._frames: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    def send(self, frame: bytes) -> None:
        self._frames.put_nowait((time.monotonic() + self._latency, frame))

    def tell(self, op: Op, data: object = None) -> None:
        self.send(orjson.dumps({"op": op, "d": data}))

    async def pump(self) -> None:
        with suppress(ConnectionError):
            while True:
                due, frame = await self._frames.get()
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                if self._zlib:
                    packed = self._zlib.compress(frame) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
                    await self.socket.send_bytes(packed)
                else:
                    await self.socket.send_frame(frame, WSMsgType.TEXT)


class _Session:
    def __init__(self, link: _Link, shard: int, shards: int) -> None:
        self.id = secrets.token_hex(8)
        self.link: _Link | None = link
        self.shard, self.shards = shard, shards
        self.resuming = False
        self.sent: deque[tuple[int, bytes]] = deque(maxlen=_REPLAYABLE)
        self._sequence = 0

    def covers(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shards == self.shard

    def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        frame = orjson.dumps({"op": Op.DISPATCH, "t": event, "s": self._sequence, "d": data})
        self.sent.append((self._sequence, frame))
        if self.link:
            self.link.send(frame)


class Gateway:
    def __init__(self, token: str, latency: float) -> None:
        self.url = ""
        self.shards = 1
        """What GET /gateway/bot recommends."""
        self.admitting = asyncio.Event()
        """While this is clear, a shard that logs in is kept waiting."""
        self.admitting.set()
        self.identified: list[tuple[int, int]] = []
        """The shard and shard count of every login."""
        self.resumes = 0
        self._token = token
        self._latency = latency
        self._guilds: dict[int, Json] = {}
        self._sessions: dict[int, _Session] = {}

    def add_guild(self, guild_id: int, guild: Json) -> None:
        self._guilds[guild_id] = guild
        self.dispatch(guild_id, "GUILD_CREATE", guild)

    def add_thread(self, guild_id: int, thread: Json) -> None:
        self._guilds[guild_id]["threads"].append(thread)
        self.dispatch(guild_id, "THREAD_CREATE", thread | {"newly_created": True})

    def serves(self, guild_id: int) -> bool:
        """Whether a bot is there to hear of this server."""
        return any(s.covers(guild_id) and (s.link or s.resuming) for s in self._sessions.values())

    def dispatch(self, guild_id: int, event: str, data: Json) -> None:
        for session in self._sessions.values():
            if session.covers(guild_id):
                session.dispatch(event, data)

    async def ping(self) -> None:
        """Each shard's answer shows that its event loop has come round. Heartbeats would be rate limited."""
        for link in [session.link for session in self._sessions.values() if session.link]:
            link.pong.clear()
            await link.socket.ping()
            await link.pong.wait()

    def reconnect(self, *, resumable: bool = True) -> None:
        """Send every shard away. If it may resume, it is then given the events that it missed."""
        for session in list(self._sessions.values()):
            if link := session.link:
                session.link, session.resuming = None, True
                if resumable:
                    link.tell(Op.RECONNECT)
                else:
                    link.tell(Op.INVALID_SESSION, False)
                    del self._sessions[session.shard]

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, autoping=False)
        await socket.prepare(request)
        link = _Link(socket, self._latency, request.query.get("compress") == "zlib-stream")
        pump = asyncio.create_task(link.pump())
        link.tell(Op.HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(link, frame.json())
                elif frame.type is WSMsgType.PONG:
                    link.pong.set()
        finally:
            pump.cancel()
            link.pong.set()
            for session in self._sessions.values():
                if session.link is link:
                    session.link = None
        return socket

    async def _hear(self, link: _Link, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == Op.HEARTBEAT:
            link.tell(Op.HEARTBEAT_ACK)
        elif op in (Op.IDENTIFY, Op.RESUME) and data["token"] != self._token:
            await link.socket.close(code=_BAD_TOKEN)
        elif op == Op.IDENTIFY:
            await self.admitting.wait()
            self._identify(link, *data.get("shard", (0, 1)))
        elif op == Op.RESUME:
            self._resume(link, data["session_id"], data["seq"])

    def _identify(self, link: _Link, shard: int, shards: int) -> None:
        self.identified.append((shard, shards))
        self._sessions = {key: s for key, s in self._sessions.items() if s.shards == shards}
        session = self._sessions[shard] = _Session(link, shard, shards)
        guilds = [guild for guild_id, guild in self._guilds.items() if session.covers(guild_id)]
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shards],
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild)

    def _resume(self, link: _Link, session_id: str, heard: int) -> None:
        session = next((s for s in self._sessions.values() if s.id == session_id), None)
        if session is None or session.sent[0][0] > heard + 1:
            link.tell(Op.INVALID_SESSION, False)
            return
        self.resumes += 1
        session.link, session.resuming = link, False
        for sequence, frame in session.sent:
            if sequence > heard:
                link.send(frame)
        session.dispatch("RESUMED", {})
