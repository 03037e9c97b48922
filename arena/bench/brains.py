"""Boids brains that answer at once, with an intent for every boid."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import cast

import aiohttp
import msgspec

from arena.bench import loads
from arena.bench.clients import Client
from arena.bench.rig import Rig, until
from arena.games.boids import REGISTER_PORT
from arena.games.boids.state import BOIDS_A_SPAWN
from arena.host.net.addresses import LOOPBACK

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Brain:
    def __init__(self, flock: int) -> None:
        self.calls = 0
        self.boids = 0
        self._flock = flock
        self._replies: list[bytes] = []

    def is_full(self) -> bool:
        return self.boids >= self._flock

    def reply(self, body: bytes) -> bytes:
        if not body:
            return b"HTTP/1.1 204 No Content\r\n\r\n"
        self.calls += 1
        if not self.is_full():
            names = msgspec.json.decode(body)["boids"]
            self.boids = len(names)
            turns = (
                {name: {"heading": turn + n / 700, "speed": 0.005} for n, name in enumerate(names)}
                for turn in range(6)
            )
            self._replies = [
                b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(each), each)
                for each in map(msgspec.json.encode, turns)
            ]
        return self._replies[self.calls // 10 % len(self._replies)]


class _Conversation(asyncio.Protocol):
    def __init__(self, brain: Brain) -> None:
        self._brain = brain
        self._unread = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        head, complete, body = self._unread.partition(b"\r\n\r\n")
        length = _LENGTH.search(head)
        if complete and len(body) >= (int(length[1]) if length else 0):
            self._unread = b""
            self._transport.write(self._brain.reply(body))


@asynccontextmanager
async def register(
    session: aiohttp.ClientSession, offset: int, name: str, brain: Brain
) -> AsyncIterator[None]:
    server = await asyncio.get_running_loop().create_server(partial(_Conversation, brain), LOOPBACK, 0)
    url = f"http://{LOOPBACK}:{REGISTER_PORT + offset}/register"
    team = {"name": name, "ip_address": LOOPBACK, "port": server.sockets[0].getsockname()[1]}
    try:
        (await session.post(url, json=team)).release()
        yield
    finally:
        server.close()
        (await session.delete(url, json={"name": name})).release()


@asynccontextmanager
async def flocks(host: Rig, teams: int, flock: int) -> AsyncIterator[tuple[list[Brain], Client]]:
    """The brains, flying in the sandbox, and the viewer that spawned their boids."""
    brains = [Brain(flock) for _ in range(teams)]
    (viewer,) = await host.connect(loads.BOIDS_VIEWER, 1)
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(aiohttp.ClientSession())
        for number, brain in enumerate(brains):
            await stack.enter_async_context(register(session, host.offset, f"bench{number}", brain))
        await until(lambda: all(brain.calls for brain in brains))
        for number, brain in enumerate(brains):
            for _ in range(flock // BOIDS_A_SPAWN - 1):
                viewer.send(b'{"Spawn":{"team":"bench%d"}}' % number)
            await until(brain.is_full)
        yield brains, viewer
