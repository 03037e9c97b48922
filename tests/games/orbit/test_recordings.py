"""The original server's recordings, and a playthrough of our own."""

import json
import os
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from arena.games.orbit.protocol import MOVES, StateUpdates
from arena.games.orbit.rules import OrbitWorld
from tests.support.play import setup_for

PLAYTHROUGH = Path(__file__).with_name("playthrough.txt")


def world_at(line):
    world = OrbitWorld(setup_for("orbit", seats=len(line["ships"]), rounds=1))
    world.round.tick = line["tick"]
    for ship, recorded in zip(world.round.ships, line["ships"], strict=True):
        ship.place = complex(recorded["x"], recorded["y"])
        ship.velocity = complex(recorded["velocityX"], recorded["velocityY"])
        ship.energy, ship.rotation = recorded["energy"], recorded["rotation"]
    return world


def drawing(order):
    """Stands in for the round's generator, to draw the ships in the recorded order."""
    return SimpleNamespace(
        shuffle=lambda ships: ships.sort(key=lambda ship: order.index(ship.id) if ship.id in order else -1)
    )


def close_to(things):
    return [pytest.approx(thing, abs=1e-6) for thing in things]


def test_every_recording_replays_through_the_rules(reference):
    for name, (first, *middle, last) in reference("orbit/*.jsonl.gz").items():
        world = world_at(first)
        for line in middle:
            world.round.random = drawing(line["fire_order"])
            world.step([[move] if move else [] for move in line["commands"]])
            snapshot = world.snapshot()
            states = [
                json.loads(StateUpdates(snapshot).to(seat))["gamestate"]
                for seat in range(len(snapshot.ships))
            ]
            ships = [
                {**state["you"], "alive": pilot.alive}
                for state, pilot in zip(states, snapshot.pilots, strict=True)
            ]
            assert ships == close_to(line["ships"]), (name, line["tick"])
            assert states[0]["missiles"] == close_to(line["missiles"]), (name, line["tick"])
            assert world.result is None
        world.step([[move] if move else [] for move in last["commands"]])
        assert world.result
        assert [(pilot.wins, pilot.hits) for pilot in world.snapshot().pilots] == [
            (each["wins"], each["score"]) for each in last["result"]
        ]


def playthrough():
    world, random = OrbitWorld(setup_for("orbit", seats=3, seed="playthrough", rounds=2)), Random(1)
    while world.result is None:
        world.events = []
        world.step([[random.choice([*MOVES.values(), *["PASS"] * 3])] for _ in range(3)])
        now = world.snapshot()
        when = f"round {now.round} tick {now.tick:3}"
        for event in world.events:
            if event.kind not in ("normal", "seeking", "mine", "hit"):
                yield f"{when}: {event.kind} {event.seat}"
        if now.tick % 25 == 1 and now.rested is None:
            yield f"{when}: {len(now.missiles)} missiles, hits {[pilot.hits for pilot in now.pilots]}"
            for each in now.ships + now.missiles[:2]:
                name = f"{getattr(each, 'type', 'ship')} {each.id}"
                where = f"{each.x:+.4f} {each.y:+.4f} facing {each.rotation:3}"
                yield f"  {name:12} at {where} energy {each.energy}"
    yield from (f"rank {outcome.rank}: {outcome.reason}" for outcome in world.result)


def test_the_classic_rules_play_as_they_always_have():
    """After a change to the rules that you mean, set ARENA_REWRITE_PLAYTHROUGHS=1 and read the diff."""
    played = list(playthrough())
    if os.environ.get("ARENA_REWRITE_PLAYTHROUGHS"):
        PLAYTHROUGH.write_text("\n".join(played) + "\n", encoding="utf-8")
    assert played == PLAYTHROUGH.read_text(encoding="utf-8").splitlines()
