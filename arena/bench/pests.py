"""Clients that misbehave on every one of the bench host's own ports, from a process of their own."""

import asyncio
import multiprocessing
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from random import Random

import aiohttp
import psutil
from aiohttp import web

from arena import link
from arena.bench import loads
from arena.bench.clients import connect
from arena.games import NAMES, find_game
from arena.games.boids import REGISTER_PORT
from arena.host.net.addresses import LOOPBACK

_PORTS = (*(port.number for name in NAMES for port in find_game(name).ports), link.WEB_PORT)
_NONSENSE = (
    b'{"msgType":"changeDir","data":NaN}',
    b'{"commands":[{"tick":1e999}]}',
    b'{"player":[1]}',
    b'{"Spawn":7}',
    b"move 9" * 9,
)
_REST_SECONDS = 0.02
_LOWEST_PRIORITY = 19

_Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]


@contextmanager
def pestering(offset: int) -> Iterator[None]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(offset, theirs), daemon=True)
    process.start()
    try:
        ours.recv()
        # At a party they would be on other PCs, and not competing for this one's cores.
        psutil.Process(process.pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", _LOWEST_PRIORITY))
        yield
    finally:
        process.kill()
        process.join()


def _run(offset: int, parent: Connection) -> None:
    async def pester() -> None:
        garbage = Random(1).randbytes(4000)
        async with asyncio.TaskGroup() as pests:
            for port in (port + offset for port in _PORTS):
                pests.create_task(_pour(port, b"\n".join(_NONSENSE) * 200, times=10**6))
                pests.create_task(_pour(port, garbage, times=1))
                pests.create_task(_pour(port, b"GET /level/x HTTP/1.1\r\nHost: x\r\n\r\n" * 50, times=10**6))
                pests.create_task(_pour(port, b'{"msgType":"jo', times=1, linger=3600))
            pests.create_task(_pour(loads.PONG.port + offset, loads.PONG.hello(0), times=1, linger=3600))
            for port, path in ((3435, "/"), (4711, "/"), (8080, link.PATH)):
                pests.create_task(
                    _flood_websocket(loads.Load(port + offset, 1, b"never", b"never", path=path))
                )
            await _register_bad_brains(offset)
            parent.send(None)
            await asyncio.to_thread(parent.poll, None)
            os._exit(0)

    asyncio.run(pester())


async def _pour(port: int, data: bytes, times: int, linger: float = 0) -> None:
    """It never reads, and comes back whenever it is sent away."""
    while True:
        with suppress(OSError):
            _, writer = await asyncio.open_connection(LOOPBACK, port)
            try:
                writer.transport.pause_reading()  # type: ignore[attr-defined]
                for _ in range(times):
                    writer.write(data)
                    await writer.drain()
                    await asyncio.sleep(0)
                await asyncio.sleep(linger)
            finally:
                writer.close()
        await asyncio.sleep(_REST_SECONDS)


async def _flood_websocket(load: loads.Load) -> None:
    while True:
        (client,) = await connect(load, 1, load.port)
        client.transport.pause_reading()
        while not client.transport.is_closing():
            if not client.transport.get_write_buffer_size():
                for message in _NONSENSE * 100:
                    if not client.transport.is_closing():
                        client.send(message)
            await asyncio.sleep(_REST_SECONDS)


async def _register_bad_brains(offset: int) -> None:
    async def hang(request: web.BaseRequest) -> web.StreamResponse:
        await asyncio.sleep(3600)
        return web.Response()

    async def redirect(request: web.BaseRequest) -> web.StreamResponse:
        return web.Response(status=307, headers={"Location": "/brain"})

    async def never_end(request: web.BaseRequest) -> web.StreamResponse:
        reply = web.StreamResponse()
        with suppress(ConnectionError):
            await reply.prepare(request)
            while True:
                await reply.write(bytes(1 << 16))
        return reply

    async def serve(brain: _Handler, request: web.BaseRequest) -> web.StreamResponse:
        return web.Response(status=204) if request.method == "HEAD" else await brain(request)

    async with aiohttp.ClientSession() as session:
        for brain in (hang, redirect, never_end):
            handler = web.Server(partial(serve, brain), access_log=None)
            server = await asyncio.get_running_loop().create_server(handler, LOOPBACK, 0)
            team = {
                "name": brain.__name__,
                "ip_address": LOOPBACK,
                "port": server.sockets[0].getsockname()[1],
            }
            (await session.post(f"http://{LOOPBACK}:{REGISTER_PORT + offset}/register", json=team)).release()
