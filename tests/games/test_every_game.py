"""What every registered game and level must keep to."""

import math
import os
import subprocess
import sys
from random import Random

import msgspec
import numpy as np
import pytest

from arena.engine.guide import SKILLS
from arena.engine.match import Match
from arena.engine.players import HouseBot, Person
from arena.engine.scene import Sprite, Swarm, Tiles
from arena.games import NAMES, find_game
from arena.link import showing
from arena.store.levels import level_files
from arena.store.paths import ASSETS
from tests.support.host import ROOT
from tests.support.play import NO_USER_DATA, setup_for

LEVELS = [(name, level) for name in NAMES for level in level_files(find_game(name), NO_USER_DATA)]
MOST_TICKS = 40_000
ENDLESS_TICKS = 300
MOST_SEATS = 10


def random_play(name, level, crowded):
    """The match after each tick, played by people who press buttons at random."""
    game = find_game(name)
    seats = setup_for(name, level).level.seats
    count = min(seats[-1], MOST_SEATS) if crowded else max(seats[0], 1)
    people = [Person(f"P{seat}") for seat in range(count)]
    match = Match(game, setup_for(name, level, count, "fuzz"), people)
    dice = Random(7)
    while match.result is None and match.ticks < (ENDLESS_TICKS if match.setup.level.endless else MOST_TICKS):
        for person in people:
            if dice.random() < 0.15:
                person.hold(frozenset(button for button in game.guide.buttons if dice.random() < 0.3))
        match.step()
        yield match


def final_hashes(name):
    levels = [level for game, level in LEVELS if game == name]
    return [[*random_play(name, level, crowded=True)][-1].state_hash for level in levels]


def finite(value):
    if isinstance(value, dict):
        return all(map(finite, value.values()))
    if isinstance(value, list | tuple):
        return all(map(finite, value))
    return not isinstance(value, float) or math.isfinite(value)


def check_shapes(shapes):
    for shape in shapes:
        art = (
            [shape.art]
            if isinstance(shape, Sprite)
            else shape.art.values()
            if isinstance(shape, Tiles)
            else []
        )
        assert all((ASSETS / "art" / f"{each}.svg").is_file() for each in art)
        assert not isinstance(shape, Swarm) or np.isfinite(np.frombuffer(shape.darts, "<f4")).all()


@pytest.mark.parametrize("crowded", [False, True], ids=["fewest", "most"])
@pytest.mark.parametrize(("name", "level"), LEVELS)
def test_random_play_ends_and_stays_finite_storable_and_drawable(name, level, crowded):
    for match in random_play(name, level, crowded):
        if match.ticks % 97 == 1 or match.result:
            assert all(
                finite([*body.position, *body.velocity, body.angle]) for body in match.world.space.bodies
            )
            stored = msgspec.msgpack.encode(match.snapshot)
            assert (
                msgspec.msgpack.encode(msgspec.msgpack.decode(stored, type=match.game.snapshot_type))
                == stored
            )
            frame = showing.frame("", match, match.events, 0, 0)
            assert finite(msgspec.to_builtins([match.snapshot, frame]))
            check_shapes(frame.scene.shapes)
    for layer in showing.opening("", match).stage.layers:
        check_shapes(layer.shapes)
    if not match.setup.level.endless:
        assert len(match.result) == len(match.players)
        assert min(outcome.rank for outcome in match.result) == 1
        assert all(outcome.reason and math.isfinite(outcome.score) for outcome in match.result)


@pytest.mark.parametrize("name", NAMES)
def test_a_fresh_process_reaches_the_same_state_on_every_level(name):
    script = f"from tests.games.test_every_game import *; print(*final_hashes({name!r}))"
    env = {**os.environ, "PYTHONHASHSEED": "123"}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, env=env, stdout=subprocess.PIPE) as fresh:
        assert final_hashes(name) == fresh.stdout.read().decode().split()


@pytest.mark.parametrize(("name", "level"), LEVELS)
def test_every_house_bot_plays_every_level_and_the_match_ends_when_all_leave(name, level):
    seats = setup_for(name, level).level.seats
    count = max(seats[0], min(seats[-1], len(SKILLS)))
    for first in range(0, len(SKILLS), count):
        bots = [HouseBot(SKILLS[(first + seat) % len(SKILLS)]) for seat in range(count)]
        match = Match(find_game(name), setup_for(name, level, count), bots)
        while match.result is None and match.ticks < 100:
            match.step()
            match.think()
    if match.result is None and not match.setup.level.endless:
        for bot in bots:
            match.leave(bot)
        assert len(match.play_out()) == count
