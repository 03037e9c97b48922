"""The floor: a bare asyncio server that sends as many bytes on the same schedule, and does nothing else."""

import asyncio
import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from time import perf_counter
from typing import cast

import psutil

from arena.host.clock import sharpen_timers
from arena.host.net.addresses import LOOPBACK


@contextmanager
def bare_server(state: bytes, seconds: float, clients: int) -> Iterator[tuple[int, psutil.Process]]:
    """Its port and process. With no `seconds`, it sends each state once all have answered the last."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(state, seconds, clients, theirs), daemon=True)
    process.start()
    try:
        yield ours.recv(), psutil.Process(process.pid)
    finally:
        process.kill()
        process.join()


def _run(state: bytes, seconds: float, clients: int, parent: Connection) -> None:
    transports: list[asyncio.Transport] = []
    owing: set[asyncio.Protocol] = set()
    peers: list[asyncio.Protocol] = []

    def tick() -> None:
        owing.update(peers)
        for transport in transports:
            transport.write(state)

    class Peer(asyncio.Protocol):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            transports.append(cast(asyncio.Transport, transport))
            peers.append(self)
            if not seconds and len(peers) == clients:
                tick()

        def data_received(self, data: bytes) -> None:
            owing.discard(self)
            if not seconds and not owing:
                tick()

    async def serve() -> None:
        server = await asyncio.get_running_loop().create_server(Peer, LOOPBACK, 0)
        parent.send(server.sockets[0].getsockname()[1])
        due = perf_counter()
        while not parent.poll():
            due += seconds or 1
            await asyncio.sleep(due - perf_counter())
            if seconds:
                tick()

    sharpen_timers()
    asyncio.run(serve())
