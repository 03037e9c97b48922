"""The host under load, as its clients see it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from time import perf_counter

import msgspec

from arena import link
from arena.bench import loads
from arena.bench.brains import flocks
from arena.bench.clients import Client, connect, disconnect, jitter_ms, states_a_second
from arena.bench.floor import bare_server
from arena.bench.pests import pestering
from arena.bench.rig import Rig, observe, rig, until
from arena.bench.row import Row

FLOOR = "bare asyncio"
ENDLESS_ORBIT = "orbit.rounds=1000"
FULL_FIELD = 130  # missiles
_VIEWERS = 50


@dataclass(frozen=True)
class Figures:
    rate: float
    jitter: float
    cpu_ms: float  # for each state that a client is sent

    @classmethod
    def of(cls, clients: Sequence[Client], cpu_seconds: float) -> "Figures":
        return cls(
            states_a_second(clients),
            jitter_ms(clients),
            1000 * cpu_seconds / fmean(c.states for c in clients),
        )


async def _floor(clients: Sequence[Client], seconds: float, *, lockstep: bool = False) -> Figures:
    load = replace(clients[0].load, path="", hello=lambda _: b"")
    size = sum(client.size for client in clients) // sum(client.states for client in clients)
    with bare_server(load.state.ljust(size), 0 if lockstep else load.seconds, len(clients)) as (
        port,
        process,
    ):
        twins = await connect(load, len(clients), port)
        figures = Figures.of(twins, await observe(process, twins, seconds))
        disconnect(twins)
    return figures


async def _compare(
    game: str, load: loads.Load, count: int, seconds: float, *, lockstep: bool = False
) -> tuple[Figures, Figures]:
    async with rig(ENDLESS_ORBIT, lockstep=lockstep) as host:
        clients = await host.seat(game, load, count)
        figures = Figures.of(clients, await observe(host.process, clients, seconds))
    return figures, await _floor(clients, seconds, lockstep=lockstep)


def missiles(client: Client) -> int:
    return client.latest.count(b'"owner"')


async def orbit(seconds: float) -> list[Row]:
    """Only while the field is full, which takes several rounds."""
    counts: list[int] = []
    cpu, gaps, states = 0.0, [], 0
    async with rig(ENDLESS_ORBIT) as host:
        clients = await host.seat("orbit", loads.ORBIT, 10)
        while len(counts) < seconds:
            await until(lambda: missiles(clients[0]) >= FULL_FIELD and clients[0].is_playing)
            cpu += await observe(host.process, clients, 1)
            counts.append(missiles(clients[0]))
            states += clients[0].states
            gaps += [gap for client in clients for gap in client.gaps]
    clients[0].gaps = gaps
    floor, work = await _floor(clients, seconds), f"Orbit, 10 bots, {fmean(counts):.0f} missiles"
    return [
        Row(work, "ms CPU a tick", 1000 * cpu / states, floor.cpu_ms, FLOOR, "1.5"),
        Row(work, "ms jitter", jitter_ms(clients[:1]), floor.jitter, FLOOR, "2"),
    ]


async def lander(seconds: float) -> list[Row]:
    host, floor = await _compare("lander", loads.LANDER, 400, seconds)
    work = "Lander, 400 bots answering every tick"
    return [
        Row(work, "ticks a second", host.rate, floor.rate, FLOOR, "40.0"),
        Row(work, "ms jitter", host.jitter, floor.jitter, FLOOR, "5"),
        Row(work, "ms CPU a tick", host.cpu_ms, floor.cpu_ms, FLOOR),
    ]


async def bomber(seconds: float) -> list[Row]:
    host, floor = await _compare("bomber", loads.BOMBER, 2, seconds)
    return [Row("Bomber, bots answering every tick", "ms jitter", host.jitter, floor.jitter, FLOOR, "2")]


async def pong(seconds: float) -> list[Row]:
    host, floor = await _compare("pong", loads.PONG, 100, seconds)
    return [Row("Pong, 100 games at once", "ms jitter", host.jitter, floor.jitter, FLOOR, "3")]


async def lockstep(seconds: float) -> list[Row]:
    host, floor = await _compare("orbit", loads.ORBIT_PASSING, 2, seconds, lockstep=True)
    return [Row("Orbit, 2 bots in lockstep", "ticks a second", host.rate, floor.rate, FLOOR, "2,500, or 0.6")]


async def boids(seconds: float) -> list[Row]:
    async with rig() as host, flocks(host, 10, 1000) as (brains, viewer):
        calls, began = sum(brain.calls for brain in brains), perf_counter()
        await observe(host.process, [viewer], seconds)
        asked = (sum(brain.calls for brain in brains) - calls) / len(brains) / (perf_counter() - began)
        rate = states_a_second([viewer])
    floor, work = await _floor([viewer], seconds), "Boids, 10 brains of 1,000, one viewer"
    return [
        Row(work, "ticks a second", rate, floor.rate, FLOOR, "30"),
        Row(work, "calls a second to each brain", asked),
    ]


async def party(seconds: float) -> list[Row]:
    """Every match is recorded, as always."""
    async with rig(ENDLESS_ORBIT) as host, flocks(host, 4, 50) as (_, viewer):
        seatings = (
            ("bomber", loads.BOMBER, 2),
            ("lander", loads.LANDER, 8),
            ("orbit", loads.ORBIT, 4),
            ("pong", loads.PONG, 4),
        )
        bots = [viewer] + [client for seating in seatings for client in await host.seat(*seating)]
        await _add_viewers(host)
        cpu = await observe(host.process, bots, seconds)
        skipped = sum(gap >= 2 * client.load.seconds for client in bots for gap in client.gaps)
        work = f"All five games, {_VIEWERS} viewers"
        return [
            Row(work, "ticks skipped", skipped, goal="0"),
            Row(work, "ms jitter", jitter_ms(bots)),
            Row(work, "% of a core", 100 * cpu / seconds),
        ]


async def _add_viewers(host: Rig) -> None:
    def playing() -> list[int]:
        return list(
            {match.game: match.id for match in host.overview.matches if match.phase == "playing"}.values()
        )

    await until(lambda: len(playing()) == len(host.overview.lobbies))
    matches, hello = playing(), msgspec.json.encode(link.Hello())
    load = loads.Load(link.WEB_PORT, 1, b'"Frame"', b"never", lambda _: hello, path=link.PATH)
    for number, viewer in enumerate(await host.connect(load, _VIEWERS)):
        viewer.send(msgspec.json.encode(link.Watch([matches[number % len(matches)]])))
    await asyncio.sleep(1)


async def pests(seconds: float) -> list[Row]:
    async with rig() as host:
        clients = await host.seat("bomber", loads.BOMBER, 2)
        await observe(host.process, clients, seconds)
        calm, memory = jitter_ms(clients), host.process.memory_info().rss
        with pestering(host.offset):
            await observe(host.process, clients, seconds)
            work = "Bomber, with every port pestered"
            return [
                Row(work, "ms jitter", jitter_ms(clients), calm, "left alone", "5"),
                Row(work, "MB of growth", (host.process.memory_info().rss - memory) / 1e6, goal="50"),
            ]
