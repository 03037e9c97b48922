"""Worlds without a clock."""

import tempfile
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter

from arena.bench.row import Row
from arena.engine.game import AnyGame
from arena.engine.match import AnyMatch, Match
from arena.engine.players import HouseBot
from arena.engine.setup import Level, Setup
from arena.games import NAMES, find_game
from arena.store.levels import level_files, read_level


def house_match(game: AnyGame, level: Level, seed: int = 0) -> AnyMatch:
    seats = max(level.seats[0], min(2, level.seats[-1]))
    return Match(
        game, Setup(level, game.settings_type(), str(seed), seats), [HouseBot("medium") for _ in range(seats)]
    )


def _ticks_a_second(game: AnyGame, level: Level, seconds: float) -> float:
    ticks, began = 0, perf_counter()
    while perf_counter() - began < seconds:
        match = house_match(game, level, ticks)
        while match.result is None and perf_counter() - began < seconds:
            match.step()
            match.think()
        ticks += match.ticks
    return ticks / (perf_counter() - began)


async def levels(seconds: float) -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory() as no_user_levels:
        for game in map(find_game, NAMES):
            for name, path in level_files(game, Path(no_user_levels)).items():
                level = read_level(game, path)
                if not level.endless:
                    rate, real_time = (
                        _ticks_a_second(game, level, seconds / 10),
                        1 / game.settings_type().tick_seconds,
                    )
                    rows.append(
                        Row(f"{game.name} {name}, house bots", "ticks a second", rate, real_time, "real time")
                    )
    return rows


async def peers(seconds: float) -> list[Row]:
    """LunarLander is timed only where Box2D is installed."""
    if not (find_spec("gymnasium") and find_spec("pettingzoo")):
        return []
    from arena.lab.learn.speed import steps_a_second

    peer = steps_a_second("LunarLander-v3", seconds / 2) if find_spec("Box2D") else None
    own = steps_a_second("Arena/Lander-v0", seconds / 2)
    return [Row("The Lander environment", "steps a second", own, peer, "LunarLander-v3", "3 times")]
