"""Recordings of the original server, played through the real rules and wire format."""

import json

from arena.games.lander.protocol import outgoing
from arena.games.lander.protocol.incoming import read_message
from arena.games.lander.protocol.schedule import Schedule
from arena.games.lander.protocol.view import view
from arena.games.lander.rules.world import Moon
from arena.games.lander.site import survey
from tests.support.play import setup_for


def assert_same(ours, theirs):
    """The same keys in the same order, and numbers within 1e-9."""
    if isinstance(theirs, dict):
        assert list(ours) == list(theirs)
        assert_same(list(ours.values()), list(theirs.values()))
    elif isinstance(theirs, list):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif type(theirs) in (int, float):
        assert abs(ours - theirs) <= 1e-9
    else:
        assert (ours, type(ours)) == (theirs, type(theirs))


def test_a_seed_gives_the_originals_level_and_a_name_its_colour(reference):
    [[recorded]] = reference("lander/levels.json.gz").values()
    classic = setup_for("lander").level
    for seed, level in recorded["levels"].items():
        site = survey(classic, seed)
        assert_same(json.loads(outgoing.level(seed, classic, site, site.start)), level)
    assert {name: outgoing.colour(name) for name in recorded["colors"]} == recorded["colors"]


def test_every_recorded_game_replays_status_for_status(reference):
    for header, *statuses, over in reference("lander/*.jsonl.gz").values():
        names = header["players"]
        setup = setup_for("lander", seats=len(names), seed=header["seed"])
        schedules = [Schedule(setup.level.last_tick) for _ in names]
        for name, schedule in zip(names, schedules, strict=True):
            for timed in read_message(json.dumps({"commands": header["commands"][name]}).encode()).timed:
                schedule.add(*timed)
        world, colours, ours = Moon(setup), [outgoing.colour(name) for name in names], []
        while world.result is None:
            world.step([schedule.take() for schedule in schedules])
            snapshot = world.snapshot()
            for seat, name in enumerate(names):
                ours.append(json.loads(outgoing.status(name, colours[seat], view(setup, snapshot, seat))))
        assert_same(ours, statuses)
        assert [outcome.score for outcome in world.result] == [entry["points"] for entry in over["points"]]
