"""What phones are sent, and how soon their presses show. Bytes are counted above TCP."""

import asyncio
from bisect import bisect
from time import perf_counter
from typing import get_args

import msgspec

from arena import link
from arena.bench.floor import bare_server
from arena.bench.guests import get_ready, guest_name, is_over, play, seated, start
from arena.bench.phone import Phone, connected, pressing
from arena.bench.rig import rig, until
from arena.bench.row import Row, p99
from arena.engine.pad import Button
from arena.engine.scene import Sprite
from arena.games import NAMES, find_game
from arena.link.party import MAX_PEOPLE

_FLOCKS = 4  # on Boids' default level
_PRESSED_GAME = "lander"  # it seats all, and a flame shows each press
_ROUND = 9  # times as long as another measurement, at most
_BASELINE = "whole frames, not compressed"


async def phones(seconds: float) -> list[Row]:
    rows = []
    for game in map(find_game, NAMES):
        most = _FLOCKS if game.name == "boids" else MAX_PEOPLE
        for level, count in dict.fromkeys([(game.default_level, most), (game.party_levels[0], MAX_PEOPLE)]):
            rows += await _traffic(game.name, level, count, seconds)
    return [*rows, await _party(seconds), await _presses(seconds)]


async def _traffic(game: str, level: str, most: int, seconds: float) -> list[Row]:
    """A controller is counted from the order to start, and the world only while it moves."""
    async with (
        rig() as host,
        seated(host, game, level, most) as players,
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
            await start(host, game, players, watchers)
            sizes = {phone: phone.size for phone in in_play}
            played += await play(players, get_args(Button), seconds - played, lambda: is_over(host))
            in_play = {phone: size + phone.size - sizes[phone] for phone, size in in_play.items()}
        kilobits = _kilobits(before, began)
    work, controller = f"{game} {level}, {len(players)} phones", max(kilobits[each] for each in players)
    megabits = [size / 125_000 / played for size in in_play.values()]
    return [
        Row(f"{work}: a controller", "kbit/s", controller, kilobits[whole], _BASELINE, "30"),
        Row(f"{work}: with the world", "Mbit/s", megabits[0], megabits[1], _BASELINE, "1"),
    ]


async def _party(seconds: float) -> Row:
    """A first round, whose game is drawn. Its start costs the most, so it is counted for longer."""
    async with rig() as host:
        await host.tell(link.party.OpenParty())
        async with (
            connected(host.web_port, MAX_PEOPLE) as players,
            connected(host.web_port, 1, deflates=False) as (whole,),
        ):
            whole.tell(link.Hello())
            for number, phone in enumerate(players):
                phone.tell(link.Hello(code=host.overview.network.join_code))
                phone.tell(link.party.JoinParty(0, guest_name(number)))
            await until(lambda: len(host.party.members) == MAX_PEOPLE)
            await host.tell(link.party.StartCup(voting=False))
            await until(lambda: bool(host.overview.matches))
            began, before = perf_counter(), {phone: phone.size for phone in (*players, whole)}
            matches = {player.name: match for match in host.overview.matches for player in match.players}
            for number, phone in enumerate(players):
                phone.tell(link.Watch([matches[guest_name(number)].id], detail="status"))
            whole.tell(link.Watch([matches[guest_name(0)].id]))
            await get_ready(players)
            await play(players, get_args(Button), _ROUND * seconds, lambda: host.party.stage != "playing")
            kilobits = _kilobits(before, began)
    work = f"A party's round of {matches[guest_name(0)].game}, {MAX_PEOPLE} phones: a controller"
    return Row(work, "kbit/s", max(kilobits[each] for each in players), kilobits[whole], _BASELINE, "30")


def _kilobits(before: dict[Phone, int], began: float) -> dict[Phone, float]:
    return {phone: (phone.size - size) / 125 / (perf_counter() - began) for phone, size in before.items()}


async def _presses(seconds: float) -> Row:
    game = find_game(_PRESSED_GAME)
    tick = game.settings_type().tick_seconds
    async with rig() as host, seated(host, game.name, game.default_level, MAX_PEOPLE) as players:
        match = await start(host, game.name, players, dict.fromkeys(players, "phone"))
        await host.tell(link.Watch([match]))
        await play(players, ["up"], seconds, lambda: is_over(host))
        seats = {player.name: player.seat for player in host.overview.matches[-1].players}
    engines = [_engines(text) for text in host.pictures]
    delays = []
    for number, phone in enumerate(players):
        seat = seats[guest_name(number)]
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
