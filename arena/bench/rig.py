"""A real host in a process of its own, with an organiser's link to it."""

import asyncio
import secrets
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import aiohttp
import msgspec
import psutil

from arena import link
from arena.bench.clients import Client, connect, disconnect
from arena.bench.loads import Load
from arena.engine.errors import Refusal
from arena.host.net.addresses import LOOPBACK
from arena.host.options import HostOptions
from arena.host.process import HostProcess
from arena.lab.private_host import OFFSETS

_PATIENCE_SECONDS = 120
_SETTLING_SECONDS = 0.2  # for what piled up while this process was busy


class Rig:
    def __init__(self, offset: int, process: psutil.Process, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.offset = offset
        self.process = process
        self.pictures: list[str] = []  # the openings and frames of what it watches, as they came
        self.arrivals: list[float] = []  # when each came
        self.clients: list[Client] = []
        self.party = link.party.Party()
        self._overview = ""
        self._socket = socket

    @property
    def overview(self) -> link.Overview:
        return msgspec.json.decode(self._overview, type=link.Overview)

    @property
    def web_port(self) -> int:
        return self.overview.network.web_port

    def lobby(self, game: str) -> link.LobbyInfo:
        return next(each for each in self.overview.lobbies if each.game == game)

    async def tell(self, message: link.ToHost) -> None:
        await self._socket.send_bytes(msgspec.json.encode(message))

    async def seat(self, game: str, load: Load, count: int) -> list[Client]:
        """Connect clients, and start their match if their protocol does not."""
        clients = await self.connect(load, count)
        await until(
            lambda: all(client.states for client in clients) or len(self.lobby(game).players) == count
        )
        if len(self.lobby(game).players) == count:
            await self.tell(link.Start(game))
        await until(lambda: all(client.states for client in clients))
        return clients

    async def connect(self, load: Load, count: int) -> list[Client]:
        clients = await connect(load, count, load.port + self.offset)
        self.clients += clients
        return clients

    async def listen(self) -> None:
        async for message in self._socket:
            if message.data.startswith('{"type":"Overview"'):
                self._overview = message.data
            elif message.data.startswith('{"type":"Party"'):
                self.party = msgspec.json.decode(message.data, type=link.party.Party)
            elif message.data.startswith(('{"type":"Opening"', '{"type":"Frame"')):
                self.pictures.append(message.data)
                self.arrivals.append(perf_counter())

    async def is_ready(self) -> bool:
        await until(lambda: bool(self._overview))
        return not (self.overview.network.problem or any(lobby.problem for lobby in self.overview.lobbies))


@asynccontextmanager
async def rig(*settings: str, lockstep: bool = False) -> AsyncIterator[Rig]:
    options = HostOptions(seed="1", lockstep=lockstep, settings=settings, logs_to_terminal=False)
    while True:
        async with AsyncExitStack() as stack:
            data_dir = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            offset = secrets.choice(OFFSETS)
            host = HostProcess(replace(options, data_dir=data_dir, port_offset=offset))
            stack.callback(host.stop)
            url = f"http://{LOOPBACK}:{await asyncio.to_thread(host.wait_for_port)}{link.PATH}"
            session = await stack.enter_async_context(aiohttp.ClientSession())
            socket = await stack.enter_async_context(session.ws_connect(url, max_msg_size=0))
            ready = Rig(offset, psutil.Process(host.pid), socket)
            stack.callback(asyncio.create_task(ready.listen()).cancel)
            stack.callback(disconnect, ready.clients)
            await ready.tell(link.Hello(secret=host.secret))
            if await ready.is_ready():
                yield ready
                return


async def until(condition: Callable[[], bool]) -> None:
    for _ in range(20 * _PATIENCE_SECONDS):
        if condition():
            return
        await asyncio.sleep(0.05)
    raise Refusal(f"the bench waited {_PATIENCE_SECONDS} s for the host in vain")


async def observe(process: psutil.Process, clients: Sequence[Client], seconds: float) -> float:
    """The CPU seconds that the process uses, while the clients take their figures afresh."""
    await asyncio.sleep(_SETTLING_SECONDS)
    for client in clients:
        client.reset()
    before = sum(process.cpu_times()[:2])
    await asyncio.sleep(seconds)
    return sum(process.cpu_times()[:2]) - before
