"""This serves Prometheus metrics at /metrics and a health check at /health. It is imported only if wanted."""

import logging
import re
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager

import aiohttp
import discord
from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from bot.db.database import Database, StorageError
from bot.runtime.client import CannotRun, President
from bot.runtime.timers import Timer

log = logging.getLogger(__name__)

_SECONDS = (0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 10)
_TICK_SECONDS = 0.25
_FIRST_RESPONSE = re.compile(r"/interactions/(\d+)/[^/]+/callback$")


class _Tables(Collector):
    def __init__(self, count: Callable[[], Mapping[str, int]]) -> None:
        self._count = count

    def collect(self) -> Iterator[GaugeMetricFamily]:
        tables = GaugeMetricFamily("president_tables", "Open tables", labels=["phase"])
        for phase, count in self._count().items():
            tables.add_metric([phase], count)
        yield tables


def _count_requests(registry: CollectorRegistry, trace: aiohttp.TraceConfig) -> None:
    """Count every request, including those that discord.py retries without telling us."""
    answers = Histogram(
        "president_answer_seconds",
        "From a press or command to Discord's taking its first response",
        buckets=_SECONDS,
        registry=registry,
    )
    errors = Counter("president_discord_errors", "Failed requests", ["status"], registry=registry)

    async def ended(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        if request.response.status >= 400:
            errors.labels(request.response.status).inc()
        elif answered := _FIRST_RESPONSE.search(request.url.path):
            answers.observe(max(time.time() - discord.utils.snowflake_time(int(answered[1])).timestamp(), 0))

    async def broke(_session: object, _context: object, _request: object) -> None:
        errors.labels("network").inc()

    trace.on_request_end.append(ended)
    trace.on_request_exception.append(broke)


def _watch_lag(registry: CollectorRegistry) -> Timer:
    lag = Histogram(
        "president_loop_lag_seconds", "How late a timer rings", buckets=_SECONDS, registry=registry
    )
    timer = Timer()

    def tick(due: float) -> None:
        now = time.monotonic()
        lag.observe(max(now - due, 0))
        timer.set(_TICK_SECONDS, lambda: tick(now + _TICK_SECONDS))

    tick(time.monotonic())
    return timer


def _connected(bot: President) -> bool:
    return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())


@asynccontextmanager
async def monitoring(
    bot: President,
    count_tables: Callable[[], Mapping[str, int]],
    database: Database,
    trace: aiohttp.TraceConfig,
    delivery_trouble: Callable[[], str | None],
) -> AsyncIterator[None]:
    """Serve the metrics. Enter this before the login, after which the sessions cannot be traced."""
    metrics = CollectorRegistry()
    metrics.register(_Tables(count_tables))
    ProcessCollector(registry=metrics)
    Gauge("president_connected", "1 while every shard is connected", registry=metrics).set_function(
        lambda: _connected(bot)
    )
    _count_requests(metrics, trace)
    bot.token_session.traces.append(trace)

    async def health(_request: web.Request) -> web.Response:
        if not _connected(bot):
            return web.Response(status=503, text="not connected to Discord\n")
        if trouble := delivery_trouble():
            return web.Response(status=503, text=f"{trouble}\n")
        try:
            await database.ping()
        except StorageError:
            return web.Response(status=503, text="the database cannot be read\n")
        return web.Response(text="ok\n")

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", make_aiohttp_handler(metrics))])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    timer, host, port = _watch_lag(metrics), bot.settings.metrics_host, bot.settings.metrics_port
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise CannotRun(
                f"Cannot serve metrics on {host}, port {port}: {error}. "
                "Change PRESIDENT_METRICS_PORT or PRESIDENT_METRICS_HOST."
            ) from None
        log.info("Serving /metrics and /health on %s, port %d", host, port)
        yield
    finally:
        timer.cancel()
        await runner.cleanup()
