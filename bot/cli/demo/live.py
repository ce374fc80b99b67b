"""Makes SimCord's preview, which is built to inspect a test, keep up with a game.

This is the only module that overrides SimCord's private methods.
"""

import asyncio
import time
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

_TICK_SECONDS = 0.1
_LONGEST_STEP_SECONDS = 5
_REVISIONS_KEPT = 64


class SteppedEnv(simcord.Env):
    """Timers ring in `advance_time` alone. Otherwise a press would wait out the computers' turns."""

    def _schedule_timer(self, *args: Any, **kwargs: Any) -> None:
        pass


class LivePreview(Preview):
    """A channel whose clock runs, and whose page takes a press whenever it comes."""

    def __init__(
        self,
        env: SteppedEnv,
        channel: simcord.ChannelHandle,
        viewers: list[simcord.MemberActor],
        images: Mapping[str, tuple[str, bytes]],
        port: int | None,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=images,
            port=port or 0,
        )
        self._server = _Server(self, port or 0)
        self._own_images = {image for _name, image in images.values()}
        # SimCord refuses an operation that overlaps another, so presses and ticks queue.
        self.lock = asyncio.Lock()
        self._traffic_shown = 0
        self._controls: dict[tuple[str, int], dict[str, str]] = {}

    async def follow(self) -> None:
        """Run the simulated clock at the speed of the real one, until the preview is closed."""
        last = time.perf_counter()
        while not self._closed:
            async with self.lock:
                now = time.perf_counter()
                # A laptop that slept picks up where it was.
                await self.env.advance_time(min(now - last, _LONGEST_STEP_SECONDS))
                last = now
                await self._show_changes()
            await asyncio.sleep(_TICK_SECONDS)

    async def _show_changes(self) -> None:
        monitor = len(self.env.backend.transcript)
        if monitor != self._traffic_shown and not self._closed:
            self._traffic_shown = monitor
            await self.refresh()

    def _publish(self, page: _Page, **options: Any) -> None:
        self._advance_presentation_time()
        super()._publish(page, **options)
        self._controls[page.id, page.revision] = dict(_controls_in(page.snapshot["messages"]))
        if len(self._controls) > _REVISIONS_KEPT:
            del self._controls[next(iter(self._controls))]

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.lock:
            await self._show_changes()
            if isinstance(body, Mapping):
                body = self._brought_up_to_date(self._get_page(context_id), body)
            return await super()._action(context_id, body)

    def _brought_up_to_date(self, page: _Page, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """SimCord drops a press made before the latest edit. Keep it if its button is still there."""
        if body.get("kind") not in ("click", "select"):
            return {**body, "published_revision": page.revision}
        seen = self._controls.get((page.id, body.get("published_revision", 0)), {})
        pressed = seen.get(body.get("control_key", ""))
        for key, control in self._controls.get((page.id, page.revision), {}).items():
            if control == pressed:
                return {**body, "published_revision": page.revision, "control_key": key}
        return body

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **options: Any
    ) -> tuple[str, bytes, str]:
        # SimCord starts a process to vet each image, which takes seconds for a hand. We drew these ourselves.
        _page, record, body = self._authorized_asset(context_id, asset_id)
        if body in self._own_images:
            return "image/png", body, record.filename
        return await super()._prepare_asset(context_id, asset_id, **options)


def _controls_in(part: object) -> Iterator[tuple[str, str]]:
    """Each control's key, which names a place in a message, and what is in that place."""
    if isinstance(part, dict):
        if key := part.get("control_key"):
            yield key, f"{key.partition(':component:')[0]} {part.get('custom_id')}"
        part = list(part.values())
    if isinstance(part, list):
        for child in part:
            yield from _controls_in(child)


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if addition := {"/app.js": "page.js", "/preview.css": "page.css"}.get(request.path):
            response.text = f"{response.text}\n{files('bot.cli.demo').joinpath(addition).read_text('utf-8')}"
        return response
