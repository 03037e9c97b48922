"""A series' games on this PC's cores."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Protocol, cast

from arena.engine.errors import Refusal
from arena.host.clock import sharpen_timers
from arena.host.waiting import Tasks
from arena.lab.report import Report, SeriesMatch
from arena.lab.room import MAX_GAMES, Load, Room
from arena.lab.series_match import play_match

log = logging.getLogger(__name__)

QUEUED_A_CORE = 8  # of games that are too short to be handed out one at a time
WAIT_SECONDS = 0.2  # on Windows, Ctrl+C does not end a wait
_ENDING_SECONDS = 8  # for bots' stop scripts
_DIED = "a process that was playing games has died; the games before it are saved"

News = tuple[int, Report | Load | Refusal | None]  # about a game, by its number


class Workers(Protocol):
    @property
    def has_room(self) -> bool: ...

    def start(self, planned: SeriesMatch) -> None: ...

    def wait(self) -> list[Report]:
        """Those that finish within a moment."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _LocalWorkers:
    """A process for each core, or for a single core a thread. Each plays many games at once."""

    def __init__(self, count: int, room: Room) -> None:
        self._room = room
        self._fault: Refusal | None = None  # raised once the reports that came with it have been given
        self._games: dict[Connection, set[int]] = {}
        self._processes: dict[Connection, multiprocessing.process.BaseProcess] = {}
        context = multiprocessing.get_context("spawn")
        self._thread: threading.Thread | None = None
        for _ in range(count):
            ours, theirs = context.Pipe()
            self._games[ours] = set()
            if count > 1:
                self._processes[ours] = context.Process(target=_work_alone, args=(theirs,))
                self._processes[ours].start()
                theirs.close()
            else:
                self._thread = threading.Thread(target=_work, args=(theirs,), daemon=True)
                self._thread.start()

    @property
    def has_room(self) -> bool:
        return self._room.has_room and not self._fault

    def start(self, planned: SeriesMatch) -> None:
        pipe = min(self._games, key=lambda pipe: len(self._games[pipe]))
        self._games[pipe].add(planned.number)
        self._room.add(planned.number, launches=any(bot.folder for bot in planned.bots))
        with suppress(OSError):  # `wait` finds out
            pipe.send(planned)

    def wait(self) -> list[Report]:
        if self._fault:
            raise self._fault
        reports = []
        for pipe in cast(list[Connection], wait(list(self._games), WAIT_SECONDS)):
            try:
                while pipe.poll():
                    number, news = cast(News, pipe.recv())
                    if isinstance(news, Refusal):
                        self._fault = news
                    elif isinstance(news, Report):
                        self._games[pipe].remove(number)
                        self._room.remove(number, was_flat_out=bool(news.timings) and not news.slow)
                        reports.append(news)
                    else:
                        self._room.measure(number, news)
            except (EOFError, OSError):
                self._fault = Refusal(_DIED)
        return reports

    def close(self) -> None:
        """Calls off the games that are left."""
        for pipe in self._games:
            with suppress(OSError):
                pipe.send(None)
            pipe.close()
        for pipe, process in self._processes.items():
            process.join(_ENDING_SECONDS if self._games[pipe] else 0)
            process.kill()
        if self._thread:
            self._thread.join(_ENDING_SECONDS)


@contextmanager
def local_workers(first: SeriesMatch, games: int, jobs: int | None) -> Iterator[Workers]:
    folders = [bot.folder for bot in first.bots if bot.folder]
    most = min(games, jobs or MAX_GAMES) if first.shares_machine else 1
    # In lockstep, a crowded PC changes no result.
    cores = max(core_count(), jobs or 0) if first.pace.lockstep else core_count()
    count = min(cores, most)
    if folders:
        room = Room(cores, most, first_guess=1 if first.pace.lockstep else len(folders))
    else:
        room = Room(count, count * QUEUED_A_CORE, first_guess=1 / QUEUED_A_CORE)
    sharpen_timers()
    workers = _LocalWorkers(count, room)
    try:
        yield workers
    finally:
        workers.close()


def _work_alone(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _work(pipe)


def _work(pipe: Connection) -> None:
    """Plays what comes down the pipe, until None does or it closes."""

    def tell(news: News) -> None:
        with suppress(OSError):
            pipe.send(news)

    async def play(planned: SeriesMatch) -> None:
        try:
            tell((planned.number, await play_match(planned, lambda load: tell((planned.number, load)))))
        except Refusal as refusal:
            tell((planned.number, refusal))
        except Exception:
            log.exception("A fault in Arena")
            tell((planned.number, Refusal(f"the game on seed {planned.setup.seed} met a fault in Arena")))

    def listen(loop: asyncio.AbstractEventLoop, orders: asyncio.Queue[SeriesMatch | None]) -> None:
        with suppress(EOFError, OSError):
            while planned := pipe.recv():
                loop.call_soon_threadsafe(orders.put_nowait, planned)
        loop.call_soon_threadsafe(orders.put_nowait, None)

    async def run() -> None:
        orders: asyncio.Queue[SeriesMatch | None] = asyncio.Queue()
        threading.Thread(target=listen, args=(asyncio.get_running_loop(), orders), daemon=True).start()
        playing = Tasks()
        while planned := await orders.get():
            playing.spawn(play(planned))
        await playing.close()

    gc.freeze()  # a full collection that walked what start-up made would make ticks late
    with pipe:
        asyncio.run(run())
