"""The window's painter, given what a real host sends."""

import asyncio
import os
from collections import defaultdict
from time import perf_counter

import msgspec

from arena import link
from arena.bench import loads
from arena.bench.brains import flocks
from arena.bench.rig import Rig, rig, until
from arena.bench.row import Row, p99
from arena.bench.sockets import ENDLESS_ORBIT, missiles
from arena.games import NAMES

_SIZE = 1920, 1080
_FRAME_SECONDS = 1 / 60
_STORM = 200  # missiles
_WARM_UP_FRAMES = 30  # a match has its countdown for these


async def frames(seconds: float) -> list[Row]:
    channels: dict[str, list[str]] = defaultdict(list)
    async with rig() as host:
        await host.tell(link.Watch(demos=list(NAMES)))
        await asyncio.sleep(seconds)
        for text in host.pictures:
            channels[msgspec.json.decode(text)["channel"]].append(text)
    rows = [_paint(f"{name.title()}, an ordinary match", channels[f"demo:{name}"], "8") for name in NAMES]
    async with rig(ENDLESS_ORBIT) as host:
        ship, *_ = await host.seat("orbit", loads.ORBIT_STORM, 10)
        await until(lambda: missiles(ship) >= _STORM)
        storm = await _film(host, min(seconds, 3))
    rows.append(_paint(f"Orbit, 10 ships, {_STORM} missiles or more", storm, "16"))
    async with rig() as host, flocks(host, 10, 1000):
        swarm = await _film(host, seconds)
    return [*rows, _paint("10,000 boids", swarm, "16")]


async def _film(host: Rig, seconds: float) -> list[str]:
    await host.tell(link.Watch([host.overview.matches[-1].id]))
    await until(lambda: bool(host.pictures))
    await asyncio.sleep(seconds)
    return host.pictures


def _paint(work: str, messages: list[str], goal: str) -> Row:
    """Decoding and drawing, on a clock of its own. Handing the picture to the screen is not counted."""
    os.environ["SDL_VIDEODRIVER"], os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "dummy", "1"
    import pygame

    from arena.window.paint import Picture

    pygame.display.init()
    screen = pygame.display.set_mode(_SIZE)
    still = screen.copy()
    decoder: msgspec.json.Decoder[link.Opening | link.Frame] = msgspec.json.Decoder(link.Opening | link.Frame)
    costs, copies, now, due = [], [], 0.0, 0.0
    for text in messages:
        began = perf_counter()
        message = decoder.decode(text)
        if isinstance(message, link.Opening):
            picture, drawn = Picture(message), 0
            continue
        picture.show(message, due)
        due += message.seconds
        while now < due:
            picture.draw(screen, now)
            drawn, now, painted = drawn + 1, now + _FRAME_SECONDS, perf_counter()
            screen.blit(still)
            if drawn > _WARM_UP_FRAMES:
                costs.append(painted - began)
                copies.append(perf_counter() - painted)
            began = perf_counter()
    return Row(
        work, "ms a frame at 1080p, p99", 1000 * p99(costs), 1000 * p99(copies), "copying a screen", goal
    )
