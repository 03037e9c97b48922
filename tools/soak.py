"""Matches, joins and drops at high speed for many minutes: `python -m tools.soak [MINUTES]`.

After each minute the clients all leave, and it prints what the host still holds.
"""

import asyncio
import gc
import logging
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random
from time import monotonic

import aiohttp
import msgspec
import psutil

from arena import link
from arena.bench import loads
from arena.bench.brains import Brain, register
from arena.bench.clients import connect, disconnect
from arena.games import NAMES
from arena.host.host import Host
from arena.host.options import HostOptions
from arena.lab.private_host import private_host
from arena.store.bots import read_bot
from arena.store.starters import write_starter

_BUSY_SECONDS = 48
_REST_SECONDS = 12  # a lander whose bot has gone flies on for up to 9
_SPEED = 20
_MAX_GROWTH = 1.1

_dice = Random(1)


async def _bots(host: Host, game: str, load: loads.Load) -> None:
    while True:
        clients = await connect(load, _dice.randint(1, 3), load.port + host.options.port_offset)
        try:
            await asyncio.sleep(0.1)
            if host.games[game].lobby.seats:
                host.games[game].start()
            await asyncio.sleep(_dice.uniform(0, 4))
        finally:
            disconnect(clients)


async def _brains(host: Host) -> None:
    async with aiohttp.ClientSession() as session:
        while True:
            name = f"soak{_dice.randrange(8)}"
            async with register(session, host.options.port_offset, name, Brain(5)):
                await asyncio.sleep(_dice.uniform(0, 3))


async def _screens(host: Host) -> None:
    hello = msgspec.json.encode(link.Hello())
    load = loads.Load(link.WEB_PORT, 1, b'"Frame"', b"never", lambda _: hello, path=link.PATH)
    while True:
        (screen,) = await connect(load, 1, host.network.web_port)
        try:
            screen.send(
                msgspec.json.encode(link.Watch(list(host.matches.listed)[-2:], [_dice.choice(NAMES)]))
            )
            await asyncio.sleep(_dice.uniform(0, 1))
        finally:
            disconnect([screen])


async def _launches(host: Host, folder: Path) -> None:
    while True:
        async with host.launcher.running(host.games["orbit"], read_bot(folder)) as launch:
            await launch.start(host.options.deadline)
            await asyncio.sleep(_dice.uniform(0, 3))


async def soak(minutes: int, data_dir: Path) -> bool:
    folder, me, rows = write_starter("orbit", "starter", "python", data_dir), psutil.Process(), []
    async with private_host(NAMES, HostOptions(data_dir=data_dir, speed=_SPEED)) as host:
        began = monotonic()
        for minute in range(1, minutes + 1):
            with suppress(TimeoutError):
                async with asyncio.timeout(_BUSY_SECONDS), asyncio.TaskGroup() as crowd:
                    for game in ("pong", "bomber", "orbit", "lander"):
                        crowd.create_task(_bots(host, game, getattr(loads, game.upper())))
                    for visitors in (_brains(host), _screens(host), _launches(host, folder)):
                        crowd.create_task(visitors)
            busy = me.memory_info().rss
            await asyncio.sleep(max(_REST_SECONDS, began + 60 * minute - monotonic()))
            rows.append(
                {
                    "MB while busy": busy // 10**6,
                    "MB": me.memory_info().rss // 10**6,
                    "sockets": len(me.net_connections()),
                    "tasks": len(asyncio.all_tasks()),
                    "processes": len(me.children(recursive=True)),
                }
            )
            matches, objects = max(host.matches.listed) - host.matches.first_id, len(gc.get_objects())
            print(f"minute {minute}, match {matches}: {rows[-1]}, {objects} objects", flush=True)
    earlier = rows[: (minutes + 1) // 2]
    return all(value <= _MAX_GROWTH * max(row[key] for row in earlier) for key, value in rows[-1].items())


if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR)
    logging.getLogger("arena").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as data:
        is_flat = asyncio.run(soak(int(sys.argv[1]) if sys.argv[1:] else 20, Path(data)))
    sys.exit(None if is_flat else "Something grew.")
