"""Puts the daemon's counts into Prometheus' format. It is imported at the first scrape."""

import time
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from boardd.board.counts import COMMIT_BOUNDS
from boardd.board.running import RunningBoards
from boardd.mqtt.gateway import Gateway
from boardd.protocol.status import warnings_of

BUCKETS = [*map(floatToGoString, COMMIT_BOUNDS), "+Inf"]


def scrape(boards: RunningBoards, gateway: Gateway, accepted: str) -> tuple[bytes, str]:
    """Return the metrics in a format that the `Accept` header allows, and its content type."""
    registry = CollectorRegistry()
    registry.register(_DaemonCollector(boards, gateway))
    _ProcessCollector(registry=registry)
    encode, content_type = choose_encoder(accepted)
    return encode(registry), content_type


class _ProcessCollector(ProcessCollector):
    def _boot_time(self) -> float:
        """The service's sandbox hides /proc/stat, without which the library reports nothing."""
        return round(time.time() - time.clock_gettime(time.CLOCK_BOOTTIME))


class _DaemonCollector(Collector):
    def __init__(self, boards: RunningBoards, gateway: Gateway) -> None:
        self._boards = boards
        self._gateway = gateway

    def collect(self) -> Iterator[Metric]:
        yield from self._of_boards()
        yield GaugeMetricFamily(
            "boardd_broker_connected", "1 while on the broker.", self._gateway.is_connected
        )
        yield CounterMetricFamily(
            "boardd_broker_reconnects",
            "Connections to the broker after the first.",
            max(0, self._gateway.connections - 1),
        )

    def _of_boards(self) -> list[Metric]:
        darts = _counter("darts", "Darts that counted, whether thrown, typed or a bot's.")
        ignored = _counter("ignored_hits", "Hits that did not score.", "reason")
        revisions = _counter("revisions", "Changes to earlier play.", "kind")
        reconnects = _counter("board_reconnects", "Connections to the board after the first.")
        connected = _gauge("board_connected", "1 while hits can arrive.")
        warnings = _gauge("board_warnings", "Faults in the board's health.")
        commits = HistogramMetricFamily(
            "boardd_commit_seconds", "Time to write one change to the disk.", labels=["board"]
        )
        for board, counts in self._boards.counts.items():
            name = [board.name]
            darts.add_metric(name, counts.darts)
            for reason, count in counts.ignored.items():
                ignored.add_metric([*name, reason], count)
            for kind, count in counts.revisions.items():
                revisions.add_metric([*name, kind], count)
            reconnects.add_metric(name, max(0, counts.connections - 1))
            connected.add_metric(name, board.status.connected)
            warnings.add_metric(name, len(warnings_of(board.status.health)))
            buckets = list(zip(BUCKETS, accumulate(counts.commits), strict=True))
            commits.add_metric(name, buckets, counts.commit_seconds)
        return [darts, ignored, revisions, reconnects, connected, warnings, commits]


def _counter(name: str, meaning: str, *labels: str) -> CounterMetricFamily:
    return CounterMetricFamily(f"boardd_{name}", meaning, labels=["board", *labels])


def _gauge(name: str, meaning: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"boardd_{name}", meaning, labels=["board"])
