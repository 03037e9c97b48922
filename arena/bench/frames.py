"""The window's painter, given what a real host sends."""

import asyncio
import os
from collections import defaultdict
from collections.abc import Iterator
from math import ceil, sqrt
from time import perf_counter
from typing import TYPE_CHECKING

import msgspec

from arena import link
from arena.bench import loads
from arena.bench.brains import flocks
from arena.bench.rig import Rig, rig, until
from arena.bench.row import Row, p99
from arena.bench.sockets import ENDLESS_ORBIT, missiles
from arena.games import NAMES, find_game
from arena.link.party import MAX_PEOPLE

if TYPE_CHECKING:
    from pygame import Surface

_SIZE = 1920, 1080
_FRAME_SECONDS = 1 / 60
_SIDE_BY_SIDE = (("pong", 4), ("bomber", 4), ("pong", 8))
_STORM = 200  # missiles
_WARM_UP_FRAMES = 30  # a match has its countdown for these


async def frames(seconds: float) -> list[Row]:
    async with rig() as host:
        demos = await _film(host, seconds, link.Watch(demos=list(NAMES)))
    rows = [
        _paint(f"{name.title()}, an ordinary match", {name: demos[f"demo:{name}"]}, "8") for name in NAMES
    ]
    for name, count in _SIDE_BY_SIDE:
        async with rig() as host:
            films = await _film(host, seconds, link.Watch(await _start_several(host, name, count)))
        rows.append(_paint(f"{name.title()}, {count} matches side by side", films, "16"))
    async with rig(ENDLESS_ORBIT) as host:
        ship, *_ = await host.seat("orbit", loads.ORBIT_STORM, 10)
        await until(lambda: missiles(ship) >= _STORM)
        storm = await _film(host, min(seconds, 3))
    rows.append(_paint(f"Orbit, 10 ships, {_STORM} missiles or more", storm, "16"))
    async with rig() as host, flocks(host, 10, 1000):
        swarm = await _film(host, seconds)
    return [*rows, _paint("10,000 boids", swarm, "16")]


async def _start_several(host: Rig, game: str, count: int) -> list[int]:
    """Matches of house bots, on the friendly level."""
    level = find_game(game).party_levels[0]
    await host.tell(link.ChooseLevel(game, level))
    await until(lambda: host.lobby(game).level == level)
    for _ in range(count):
        for _ in range(min(host.lobby(game).max_seats, MAX_PEOPLE // count)):
            await host.tell(link.AddHouseBot(game, "hard"))
        await host.tell(link.Start(game))
    await until(lambda: len(host.overview.matches) == count)
    return [match.id for match in host.overview.matches]


async def _film(host: Rig, seconds: float, watch: link.Watch | None = None) -> dict[str, list[str]]:
    """Each channel's messages. By default it watches the newest match."""
    await host.tell(watch or link.Watch([host.overview.matches[-1].id]))
    await until(lambda: bool(host.pictures))
    await asyncio.sleep(seconds)
    films = defaultdict(list)
    for text in host.pictures:
        films[msgspec.json.decode(text)["channel"]].append(text)
    return films


def _paint(work: str, films: dict[str, list[str]], goal: str) -> Row:
    """Decoding and drawing, on a clock of its own. Handing the picture to the screen is not counted."""
    os.environ["SDL_VIDEODRIVER"], os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "dummy", "1"
    import pygame

    pygame.display.init()
    screen = pygame.display.set_mode(_SIZE)
    still, across = screen.copy(), ceil(sqrt(len(films)))
    width, height = screen.width // across, screen.height // across
    parts = [
        _play(film, screen.subsurface(at % across * width, at // across * height, width, height))
        for at, film in enumerate(films.values())
    ]
    costs, copies, began = [], [], perf_counter()
    for drawn in zip(*parts, strict=False):
        painted = perf_counter()
        screen.blit(still)
        if min(drawn) > _WARM_UP_FRAMES:
            costs.append(painted - began)
            copies.append(perf_counter() - painted)
        began = perf_counter()
    return Row(
        work, "ms a frame at 1080p, p99", 1000 * p99(costs), 1000 * p99(copies), "copying a screen", goal
    )


def _play(film: list[str], surface: "Surface") -> Iterator[int]:
    """Each step draws once, and gives how often the match has been drawn."""
    from arena.window.paint import Picture

    decoder: msgspec.json.Decoder[link.Opening | link.Frame] = msgspec.json.Decoder(link.Opening | link.Frame)
    now = due = 0.0
    for message in map(decoder.decode, film):
        if isinstance(message, link.Opening):
            picture, drawn = Picture(message), 0
            continue
        picture.show(message, due)
        due += message.seconds
        while now < due:
            picture.draw(surface, now)
            drawn, now = drawn + 1, now + _FRAME_SECONDS
            yield drawn
