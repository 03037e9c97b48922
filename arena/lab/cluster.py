"""A series' games on the workers of a Dask cluster."""

import asyncio
from collections.abc import Iterator
from concurrent import futures
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from arena.engine.errors import Refusal
from arena.lab.report import Report, SeriesMatch
from arena.lab.series_bots import unpack
from arena.lab.series_match import play_match
from arena.lab.workers import QUEUED_A_CORE, WAIT_SECONDS, Workers


class _Cluster:
    def __init__(self, executor: futures.Executor, at_once: int) -> None:
        self._executor, self._at_once = executor, at_once
        self._playing: set[futures.Future[Report]] = set()

    @property
    def has_room(self) -> bool:
        return len(self._playing) < self._at_once

    def start(self, planned: SeriesMatch) -> None:
        self._playing.add(self._executor.submit(_play_sent, planned))

    def wait(self) -> list[Report]:
        done, self._playing = futures.wait(self._playing, WAIT_SECONDS, futures.FIRST_COMPLETED)
        return [each.result() for each in done]


@contextmanager
def cluster_workers(first: SeriesMatch, address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise Refusal(
            '--cluster needs Dask: in Arena\'s source folder, run pip install ".[cluster]"'
        ) from None
    try:
        client: Any = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Refusal(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise Refusal(f"the scheduler at {address} has no workers")
        executor = client.get_executor(pure=False)
        try:
            yield _Cluster(executor, threads * QUEUED_A_CORE if first.shares_machine else 1)
        finally:
            executor.shutdown(wait=False)  # calls off the games that are left


def _play_sent(planned: SeriesMatch) -> Report:
    bots = (
        replace(bot, folder=unpack(planned.game, bot.folder, bot.parcel), parcel=b"") if bot.folder else bot
        for bot in planned.bots
    )
    return asyncio.run(play_match(replace(planned, bots=tuple(bots))))
