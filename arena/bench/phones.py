"""What phones are sent, and how soon their presses show. Bytes are counted above TCP."""

import asyncio
from bisect import bisect
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from time import perf_counter
from typing import get_args

import msgspec

from arena import link
from arena.bench.floor import bare_server
from arena.bench.phone import Phone, connected, pressing
from arena.bench.rig import Rig, rig, until
from arena.bench.row import Row, p99
from arena.engine.pad import Button
from arena.engine.scene import Sprite
from arena.games import NAMES, find_game
from arena.link.party import MAX_PEOPLE

_FLOCKS = 4  # on Boids' default level
_PRESSED_GAME = "lander"  # it seats all, and a flame shows each press
_READY_GAP = 0.2  # seconds between people, each of whom makes a new Overview for all
_BASELINE = "whole frames, not compressed"


async def phones(seconds: float) -> list[Row]:
    rows = []
    for game in map(find_game, NAMES):
        most = _FLOCKS if game.name == "boids" else MAX_PEOPLE
        for level, count in dict.fromkeys([(game.default_level, most), (game.party_levels[0], MAX_PEOPLE)]):
            rows += await _traffic(game.name, level, count, seconds)
    return [*rows, await _presses(seconds)]


async def _traffic(game: str, level: str, most: int, seconds: float) -> list[Row]:
    """A controller is counted from the order to start, and the world only while it moves."""
    async with (
        rig() as host,
        _seated(host, game, level, most) as players,
        connected(host.web_port, 1) as (world,),
        connected(host.web_port, 1, deflates=False) as (whole,),
    ):
        for watcher in (world, whole):
            watcher.tell(link.Hello())
        watchers: dict[Phone, link.Detail] = {
            **dict.fromkeys(players, "status"),
            world: "phone",
            whole: "full",
        }
        began, before = perf_counter(), {phone: phone.size for phone in watchers}
        played, in_play = 0.0, {world: 0, whole: 0}
        while played < seconds:
            await _start(host, game, players, watchers)
            sizes = {phone: phone.size for phone in in_play}
            played += await _play(host, players, get_args(Button), seconds - played)
            in_play = {phone: size + phone.size - sizes[phone] for phone, size in in_play.items()}
        kilobits = {
            phone: (phone.size - before[phone]) / 125 / (perf_counter() - began) for phone in watchers
        }
    work, controller = f"{game} {level}, {len(players)} phones", max(kilobits[each] for each in players)
    megabits = [size / 125_000 / played for size in in_play.values()]
    return [
        Row(f"{work}: a controller", "kbit/s", controller, kilobits[whole], _BASELINE, "30"),
        Row(f"{work}: with the world", "Mbit/s", megabits[0], megabits[1], _BASELINE, "1"),
    ]


async def _presses(seconds: float) -> Row:
    game = find_game(_PRESSED_GAME)
    tick = game.settings_type().tick_seconds
    async with rig() as host, _seated(host, game.name, game.default_level, MAX_PEOPLE) as players:
        match = await _start(host, game.name, players, dict.fromkeys(players, "phone"))
        await host.tell(link.Watch([match]))
        await _play(host, players, ["up"], seconds)
        seats = {player.name: player.seat for player in host.overview.matches[-1].players}
    engines = [_engines(text) for text in host.pictures]
    delays = []
    for number, phone in enumerate(players):
        seat = seats[_name(number)]
        for pressed in phone.presses:
            first = bisect(host.arrivals, pressed)
            lit = (at for at in range(first, len(engines)) if seat in engines[at])
            # A lander that is down, or out of fuel, shows no press.
            if first and seat not in engines[first - 1] and (at := next(lit, None)):
                delays.append(host.arrivals[at] - pressed)
    return Row(
        f"A press until the big screen's frame, {len(players)} phones with the world",
        "ms, p99",
        1000 * p99(delays),
        1000 * p99(await _floor(len(host.pictures[-1]), tick, seconds)),
        "a bare server's next tick",
        f"{1000 * tick + 20:.0f}",
    )


def _engines(text: str) -> set[object]:
    """The seats whose main flame burns. Unlike a thruster's, it is at the angle of its lander."""
    message = msgspec.json.decode(text, type=link.Opening | link.Frame)
    shapes = message.scene.shapes if isinstance(message, link.Frame) else []
    sprites = {(each.art, each.paint, each.angle) for each in shapes if isinstance(each, Sprite)}
    return {
        seat
        for art, seat, angle in sprites
        if art == "lander/flame" and ("lander/lander", seat, angle) in sprites
    }


async def _floor(size: int, tick: float, seconds: float) -> list[float]:
    with bare_server(bytes(size), tick, MAX_PEOPLE + 1) as (port, _):
        async with connected(port, MAX_PEOPLE + 1) as (screen, *players):
            with pressing(players, ["up"]):
                await asyncio.sleep(seconds)
    times = screen.arrivals
    return [times[bisect(times, at)] - at for phone in players for at in phone.presses if at < times[-1]]


def _name(number: int) -> str:
    return f"Guest {number + 1}"


@asynccontextmanager
async def _seated(host: Rig, game: str, level: str, most: int) -> AsyncIterator[list[Phone]]:
    """As many phones as the level seats."""
    await host.tell(link.ChooseLevel(game, level))
    await until(lambda: host.lobby(game).level == level)
    async with connected(host.web_port, min(most, host.lobby(game).max_seats)) as players:
        for number, phone in enumerate(players):
            phone.tell(link.Hello(code=host.overview.network.join_code))
            phone.tell(link.Sit(game, 0, _name(number)))
        await until(lambda: sum(each.kind == "person" for each in host.lobby(game).players) == len(players))
        yield players


async def _start(host: Rig, game: str, players: Sequence[Phone], watchers: dict[Phone, link.Detail]) -> int:
    """Returns the match's id, once it is in play."""
    earlier = {match.id for match in host.overview.matches}
    await host.tell(link.Start(game))
    await until(lambda: any(match.id not in earlier for match in host.overview.matches))
    match = host.overview.matches[-1].id
    for phone, detail in watchers.items():
        phone.tell(link.Watch([match], detail=detail))
    for phone in players:
        await asyncio.sleep(_READY_GAP)
        phone.tell(link.SetReady(0))
    await until(lambda: host.overview.matches[-1].phase not in ("warm-up", "countdown"))
    return match


async def _play(host: Rig, players: Sequence[Phone], buttons: Sequence[Button], seconds: float) -> float:
    """Returns for how long they played, which is less if the match ends."""
    began = perf_counter()
    with pressing(players, buttons), suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await until(lambda: host.overview.matches[-1].phase != "playing")
    return perf_counter() - began
