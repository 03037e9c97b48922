"""The launched bots of one game of a series, and how much of the PC they take."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter

import psutil

from arena.engine.errors import Refusal
from arena.host.host import Host
from arena.host.launching.launch import Launch, check_ports
from arena.host.live_match import LiveMatch
from arena.lab.report import SeriesMatch
from arena.lab.room import FLAT_OUT_CORES, Load

log = logging.getLogger(__name__)

_FIRST_SECONDS, _LONGEST_SECONDS = 0.3, 5.0  # between measurements, which cost a little themselves
_FEWEST_TICKS = 6
_HEAVY_SHARE = 0.25  # of a tick: flat out, a bot that thinks this long needs a core to itself
_USABLE_SHARE = 0.5  # of a core in real time, so that ticks and answers seldom have to queue for it
_LATE_SHARE = 0.15  # of a tick
_SPARE_MEMORY = 500 << 20


@asynccontextmanager
async def launched(host: Host, planned: SeriesMatch) -> AsyncIterator[dict[str, Launch]]:
    """By name, once each has joined or failed."""

    async def start(launch: Launch) -> None:
        try:
            await launch.start(planned.pace.deadline)
        except Refusal as refusal:
            log.warning("%s", refusal)

    async with AsyncExitStack() as stack:
        launches = {}
        for bot in planned.by_seat:
            if bot.folder and bot.name not in planned.absent:
                running = host.launcher.running(
                    host.games[planned.game], bot.folder, bot.name, planned.setup.settings
                )
                launches[bot.name] = await stack.enter_async_context(running)
        await asyncio.gather(*map(start, launches.values()))
        check_ports(launches.values())
        yield launches


async def measure_load(live: LiveMatch, launches: list[Launch], tell: Callable[[Load], None]) -> None:
    def cpu_seconds() -> list[float]:
        return [tree.cpu_seconds() if (tree := launch.tree) else 0 for launch in launches]

    tick_seconds, wait = live.match.setup.settings.tick_seconds, _FIRST_SECONDS
    await asyncio.sleep(wait / 3)  # most games that run flat out are over too soon to be worth it
    after = await asyncio.to_thread(cpu_seconds)
    while True:
        before, began, was_real_time = after, perf_counter(), live.answers.need_real_time
        tick, busy, late = live.match.ticks, live.busy_seconds, live.late_seconds
        await asyncio.sleep(wait)
        after = await asyncio.to_thread(cpu_seconds)
        used = [max(0.0, now - earlier) for earlier, now in zip(before, after, strict=True)]
        played = (live.match.ticks - tick) * tick_seconds
        if played < _FEWEST_TICKS * tick_seconds or was_real_time != live.answers.need_real_time:
            continue
        if was_real_time:
            share = (sum(used) + live.busy_seconds - busy) / (perf_counter() - began)
            is_late = live.late_seconds - late > _LATE_SHARE * played
            tell(Load(share / _USABLE_SHARE, is_late or psutil.virtual_memory().available < _SPARE_MEMORY))
            wait = _FIRST_SECONDS if is_late else min(2 * wait, _LONGEST_SECONDS)
        else:
            heavy = 0 if live.pace.lockstep else sum(each > _HEAVY_SHARE * played for each in used)
            tell(Load(max(FLAT_OUT_CORES, heavy)))
            wait = min(2 * wait, 4 * _FIRST_SECONDS)
