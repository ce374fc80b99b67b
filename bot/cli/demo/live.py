"""This module makes SimCord's preview, which is built to inspect a test, keep up with a live game.

This is the only module that overrides SimCord's private methods. The scripts in `page` do the same for its
page: they are appended to its own script, and share its names.
"""

import asyncio
import time
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.backend.access import can_access_channel
from simcord.preview import Preview, _markdown
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.cli.demo.members import SimulatedMembers
from bot.cli.demo.typed_commands import BadCommand, read_command

_TICK_SECONDS = 0.1
_LONGEST_STEP_SECONDS = 5
_REVISIONS_KEPT = 64


class _ParserCache:
    """This caches Markdown parsers.

    SimCord builds one for every piece of text, which costs more than parsing it.
    """

    def __init__(self) -> None:
        self._build = _markdown._markdown_parser
        self._parsers: dict[frozenset[tuple[str, bool | str]], Any] = {}
        self._context: dict[str, Any] = {}
        """This holds the names that the current text may mention. Every cached parser reads it."""

    def parser(self, policy: Mapping[str, bool | str], context: Mapping[str, Any]) -> Any:
        self._context.clear()
        self._context.update(context)
        key = frozenset(policy.items())
        if key not in self._parsers:
            self._parsers[key] = self._build(policy, self._context)
        return self._parsers[key]


_markdown._markdown_parser = _ParserCache().parser


class SteppedEnv(simcord.Env):
    """In this SimCord environment, timers fire only in `advance_time`.

    Otherwise each press would wait for the computers' turns to finish.
    """

    def _schedule_timer(self, *args: Any, **kwargs: Any) -> None:
        pass


class LivePreview(Preview):
    """This preview shows a channel whose clock keeps running, and accepts a press at any moment."""

    def __init__(
        self,
        env: SteppedEnv,
        channel: simcord.ChannelHandle,
        viewers: list[simcord.MemberActor],
        simulated: SimulatedMembers,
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
            assets=None,
            port=port or 0,
        )
        self._server = _Server(self, port or 0)
        self._home = channel
        self._simulated = simulated
        self._explicit_assets = _AnySize(images)
        self._own_images = {image for _name, image in images.values()}
        # SimCord refuses an operation that overlaps another, so presses and ticks queue.
        self.lock = asyncio.Lock()
        self._traffic_shown = 0
        self._controls: dict[tuple[str, int], dict[str, str]] = {}
        self._receipts: dict[str, dict[str, Any]] = {}
        """This holds the result of each page's latest action."""
        self._last_read: dict[tuple[int, int], int] = {}
        """This holds the id of the newest message that each viewer has been shown in each channel."""

    async def follow(self) -> None:
        """Run the simulated clock at the speed of the real one, until the preview is closed."""
        last = time.perf_counter()
        while not self._closed:
            async with self.lock:
                now = time.perf_counter()
                # The step is capped, so that after a laptop has slept the game picks up where it was.
                await self.env.advance_time(min(now - last, _LONGEST_STEP_SECONDS))
                last = now
                await self._simulated.play()
                await self._show_changes()
            await asyncio.sleep(_TICK_SECONDS)

    async def _show_changes(self) -> None:
        traffic = len(self.env.backend.transcript)
        if traffic != self._traffic_shown and not self._closed:
            self._traffic_shown = traffic
            await self.refresh()

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        """Open a page as the member and in the channel that its address names. The target is that channel."""
        self.channel = (
            self._channel_asked_for(self._viewer(viewer_id or self.viewers[0].id), target_id) or self._home
        )
        try:
            return super()._open_page(viewer_id)
        finally:
            self.channel = self._home

    def _publish(self, page: _Page, **options: Any) -> None:
        if page is self._python and page.snapshot:
            return  # SimCord keeps this page for scripts to read, and none does.
        self._advance_presentation_time()
        channels = self._channels_of(page.viewer)
        if page.channel_id not in channels:
            page.channel_id = self._home.id
        # The window must stay open-ended, or later messages would be left out.
        if page.window_end_id == page.target_id:
            page.window_end_id = None
        super()._publish(page, **options)
        page.snapshot["channels"] = [
            {"id": str(channel.id), "name": channel.name, "thread": channel.is_thread}
            for channel in channels.values()
        ]
        if page is not self._python:
            self._last_read[page.viewer.id, page.channel_id] = max(
                self.env.backend.messages.get(page.channel_id, ()), default=0
            )
        page.snapshot["mention"] = self._unread_mention(page.viewer, channels)
        self._controls[page.id, page.revision] = dict(_controls_in(page.snapshot["messages"]))
        if len(self._controls) > _REVISIONS_KEPT:
            del self._controls[next(iter(self._controls))]

    def _unread_mention(
        self, viewer: simcord.MemberActor, channels: Mapping[int, simcord.ChannelHandle]
    ) -> dict[str, str] | None:
        """Describe the newest message that mentions a viewer and that they have not been shown."""
        unread = (
            message
            for channel_id in channels
            for message in self.env.backend.messages.get(channel_id, {}).values()
            if viewer.id in message.ping_user_ids
            and message.id > self._last_read.get((viewer.id, channel_id), 0)
        )
        if (newest := max(unread, key=lambda message: message.id, default=None)) is None:
            return None
        notice = f"You are wanted in #{channels[newest.channel_id].name} ›"
        return {"id": str(newest.id), "channelId": str(newest.channel_id), "notice": notice}

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.lock:
            await self._show_changes()
            page = self._get_page(context_id)
            if not isinstance(body, Mapping):
                return await super()._action(context_id, body)
            # After a network blip the page sends its press again, not knowing whether it arrived.
            if page.id not in self._receipts or self._receipts[page.id]["requestId"] != body.get(
                "request_id"
            ):
                self._receipts[page.id] = await self._act(page, self._brought_up_to_date(page, body))
                await self._simulated.play()
                await self._show_changes()
            return self._receipts[page.id]

    async def _act(self, page: _Page, body: Mapping[str, Any]) -> dict[str, Any]:
        kind, channels = body.get("kind"), self._channels_of(page.viewer)
        if kind == "viewer":
            asked = self._channel_asked_for(page.viewer, body.get("channel_id"))
            page.channel_id = asked.id if asked else page.channel_id
        elif kind == "send_message" and str(body.get("content")).lstrip().startswith("/"):
            try:
                body = self._as_command(page, body)
            except BadCommand as refusal:
                receipt = self._reject(page, "validation-failed", request_id=body.get("request_id"))
                return {**receipt, "refusal": str(refusal)}
        elif kind in ("click", "select"):
            page.candidate_queries.clear()  # The cached queries hold a menu's unsaved choices.
        if kind in ("click", "select", "run_command", "send_message"):
            page.window_end_id = None  # Someone who was reading old messages must see their answer.
        self.channel = channels.get(page.channel_id, self._home)  # SimCord acts in this one channel.
        try:
            return await super()._action(page.id, body)
        finally:
            self.channel = self._home

    def _channels_of(self, viewer: simcord.MemberActor) -> dict[int, simcord.ChannelHandle]:
        return {
            channel.id: simcord.ChannelHandle(self.env, viewer.guild, channel)
            for channel in self.env.backend.channels.values()
            if channel.guild_id and can_access_channel(self.env, channel.id, viewer, history=True)
        }

    def _channel_asked_for(self, viewer: simcord.MemberActor, asked: object) -> simcord.ChannelHandle | None:
        return next((each for each in self._channels_of(viewer).values() if str(each.id) == asked), None)

    def _as_command(self, page: _Page, body: Mapping[str, Any]) -> Mapping[str, Any]:
        guild = self.env.backend.guilds[page.viewer.guild.id]
        users = {self.env.backend.get_user(member).name: member for member in guild.members}
        roles = {role.name.lstrip("@"): role.id for role in guild.roles.values()}
        channels = {str(channel.name): channel.id for channel in self._channels_of(page.viewer).values()}
        ids = {"user": users, "role": roles, "mentionable": roles | users, "channel": channels}
        command, options = read_command(body["content"], page.command_catalog["entries"], ids)
        return {
            **body,
            "kind": "run_command",
            "command_id": command["commandId"],
            "path": command["path"],
            "schema_fingerprint": command["schemaFingerprint"],
            "options": options,
        }

    def _brought_up_to_date(self, page: _Page, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """Update a press to the page's latest revision if its button is still there.

        SimCord would otherwise drop any press that was made before the latest edit.
        """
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


class _AnySize(dict[str, tuple[str, bytes]]):
    """This maps URLs to images, ignoring the size that a URL asks for."""

    def get(self, address: str, default: Any = None) -> Any:
        return super().get(address.partition("?")[0], default)


def _controls_in(part: object) -> Iterator[tuple[str, str]]:
    """Yield the key of each control in a page's data, with the message and `custom_id` that it stands for."""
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
        if suffix := {"/app.js": ".js", "/preview.css": ".css"}.get(request.path):
            ours = sorted(files("bot.cli.demo").joinpath("page").iterdir(), key=lambda file: file.name)
            additions = [file.read_text("utf-8") for file in ours if file.name.endswith(suffix)]
            response.text = "\n".join([response.text or "", *additions])
        return response
