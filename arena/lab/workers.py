"""Other processes that play a series' games: on this PC's cores, or on a cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager

from arena.engine.errors import Refusal
from arena.lab.series_match import Report, SeriesMatch, play_match


def play_on(series: Iterable[SeriesMatch], executor: Executor, at_once: int) -> Iterator[Report]:
    """The reports in order, with at most `at_once` games handed out."""
    pending: deque[Future[Report]] = deque()
    try:
        for planned in series:
            pending.append(executor.submit(play_match, planned))
            if len(pending) >= at_once:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise Refusal("a process that was playing games has died; the games before it are saved") from None


@contextmanager
def local_cores(workers: int) -> Iterator[tuple[Executor, int]]:
    earlier = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _end_with_parent) as pool:
        try:
            yield pool, workers
        finally:
            # A game that nobody waits for any more could take minutes. Not cancelled first: Python 3.11
            # would print a traceback for that.
            for worker in set(multiprocessing.active_children()) - earlier:
                worker.kill()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Dask's executor, and how many games it can play at once."""
    try:
        from distributed import Client
    except ImportError:
        raise Refusal(
            '--cluster needs Dask: in Arena\'s source folder, run pip install ".[cluster]"'
        ) from None
    try:
        client = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Refusal(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        if not threads:
            raise Refusal(f"the scheduler at {address} has no workers")
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        try:
            yield executor, threads
        finally:
            executor.shutdown(wait=False)  # calls off the games that are left


def _end_with_parent() -> None:
    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
