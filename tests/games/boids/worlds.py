"""Worlds set up by hand."""

import numpy as np
from msgspec import to_builtins

from arena.engine.setup import Setup
from arena.games.boids.level import Level, Settings
from arena.games.boids.rules import BoidsWorld
from arena.games.boids.state import Steer
from arena.store.fields import read_fields
from tests.support.play import setup_for


def world_of(level="sandbox", seats=1, seed="1", **changes):
    keys = to_builtins(setup_for("boids", level).level)
    return BoidsWorld(Setup(read_fields(keys | changes, Level), Settings(), seed, seats))


def sandbox_with(*boids):
    world = world_of()
    world.boids.add(0, boids)
    return world


def intents(by_number):
    """From {number: (heading, speed)}."""
    headings, speeds = np.reshape(list(by_number.values()), (-1, 2)).T
    return Steer.of(np.array(list(by_number), np.uint16), headings, speeds)


def park(world, seat, places):
    """Puts a flock's boids at rest, at one place or one each."""
    rows = world.boids.rows_of(seat)
    world.boids.places[rows] = places
    world.boids.state[rows, 3] = 0


def play(world, ticks=1, *commands):
    """The first tick gets a list of commands for each seat. Returns the last snapshot."""
    for tick in range(ticks):
        world.step(() if tick else commands)
    return world.snapshot()
