"""/metrics, for Prometheus. Only a server that is given --metrics-port imports this.

It has a port and a thread of its own: no proxy of the game's port can show it to the public, and it answers
while the event loop is stalled.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import get_args

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bowers.app.protocol.table import Agent
from bowers.app.rooms.services import Meter
from bowers.hosts.server import health
from bowers.hosts.server.addresses import http_url
from bowers.hosts.server.application import ServerApp
from bowers.hosts.server.errors import CannotServe

log = logging.getLogger(__name__)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_PATIENCE = 1
"""Seconds for which a scrape waits for the event loop."""


class Metrics(Meter):
    """A move costs one observation. All else is counted when it is asked for."""

    def __init__(self, host: str, port: int) -> None:
        self._address = host, port
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        moves = self._histogram("move", "To check a move, store it and queue it for the table.", "agent")
        self._moves = {agent: moves.labels(agent) for agent in get_args(Agent.__value__)}
        self._lateness = self._histogram("bot_lateness", "How long after the table's pause a bot moved.")
        self._lag = self._histogram("loop_lag", "How late the event loop ran a timer.")

    def _histogram(self, name: str, meaning: str, *labels: str) -> Histogram:
        return Histogram(f"bowers_{name}_seconds", meaning, labels, registry=self._registry, buckets=_SECONDS)

    def note_move(self, agent: Agent, seconds: float) -> None:
        self._moves[agent].observe(seconds)

    def note_bot_lateness(self, seconds: float) -> None:
        self._lateness.observe(seconds)

    @contextmanager
    def serving(self, server: ServerApp) -> Iterator[None]:
        host, port = self._address
        server.watchdog.note_lag = self._lag.observe
        self._registry.register(_Readings(server))
        try:
            listener, _ = start_http_server(port, host, self._registry)
        except (OSError, UnicodeError) as error:
            raise CannotServe(f"Cannot serve metrics on {host}, port {port}: {error}.") from None
        log.info("Metrics are at %s/metrics", http_url(host, listener.server_port))
        with listener:
            try:
                yield
            finally:
                listener.shutdown()


class _Readings(Collector):
    def __init__(self, server: ServerApp) -> None:
        self._server = server
        self._latest: list[Metric] = []

    def collect(self) -> Iterator[Metric]:
        """Tables and queues are the loop's to read. If it does not answer, they are as last seen."""
        if loop := self._server.watchdog.loop:
            with suppress(TimeoutError):
                self._latest = asyncio.run_coroutine_threadsafe(self._read(), loop).result(_PATIENCE)
        yield from self._latest
        overdue = self._server.watchdog.overdue
        yield GaugeMetricFamily("bowers_loop_stalled_seconds", "How long the loop has been held up.", overdue)

    async def _read(self) -> list[Metric]:
        server = self._server
        now = health.figures(server)
        jobs, most, oldest = (
            GaugeMetricFamily(f"bowers_queue_{name}", meaning, labels=["queue"])
            for name, meaning in (
                ("jobs", "Jobs running or waiting."),
                ("capacity", "The most jobs that it holds."),
                ("oldest_seconds", "The age of the oldest job."),
            )
        )
        refused = CounterMetricFamily(
            "bowers_queue_refused", "Jobs refused for want of room.", labels=["queue"]
        )
        for name, load in now["queues"].items():
            jobs.add_metric([name], load["jobs"])
            most.add_metric([name], load["most"])
            oldest.add_metric([name], load["oldest"])
            refused.add_metric([name], load["refused"])
        stuck = sum(each.stuck(server.limits.stuck_seconds) for each in health.threads(server).values())
        return [
            GaugeMetricFamily("bowers_tables", "Tables in memory.", now["tables"]),
            GaugeMetricFamily("bowers_sockets", "Open WebSockets.", now["sockets"]),
            GaugeMetricFamily("bowers_damaged_tables", "Tables that could not be read back.", now["damaged"]),
            GaugeMetricFamily("bowers_bot_effort", "The share of its time that expert gets.", now["effort"]),
            CounterMetricFamily(
                "bowers_bot_fallbacks", "Moves made for a slow or faulty bot.", now["fallbacks"]
            ),
            GaugeMetricFamily("bowers_stuck_threads", "Threads that are stuck at one job.", stuck),
            *(jobs, most, oldest, refused),
        ]
