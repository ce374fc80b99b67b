"""The way between the bot and Discord, on which a post or its answer can be lost."""

import asyncio

import aiohttp
from simcord.http import client

NONCE_SECONDS = 180


class Wire:
    """It gives SimCord nonces that work as Discord's do. They outlast a restart of the bot."""

    def __init__(self, club, monkeypatch):
        self._club, self._made, self._faults = club, {}, []
        plain, wire = client.FakeHTTPClient.request, self

        async def request(self, route, **given):
            return await wire._request(lambda: plain(self, route, **given), given.get("json") or {})

        monkeypatch.setattr(client.FakeHTTPClient, "request", request)

    def hang(self, *, arrives):
        """The next post gets no answer, so that a restart finds it as a kill would have left it."""
        self._faults.append((arrives, 3600))

    def reset(self, *, arrives):
        self._faults.append((arrives, 0))

    async def _request(self, request, body):
        if not (isinstance(body, dict) and body.get("enforce_nonce")):
            return await request()
        now, fault = self._club.env.now().timestamp(), self._faults.pop(0) if self._faults else None
        if self._made.get(body["nonce"], (0,))[0] < now - NONCE_SECONDS and (not fault or fault[0]):
            self._made[body["nonce"]] = now, await request()
        if fault:
            await asyncio.sleep(fault[1])
            raise aiohttp.ServerDisconnectedError
        return self._made[body["nonce"]][1]
