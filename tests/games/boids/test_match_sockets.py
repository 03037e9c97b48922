"""Scored matches, lockstep and the organiser, through real hosts."""

from itertools import pairwise

import pytest

from arena.league.replay import Replay
from tests.games.boids.brains import VIEWER, steer_all
from tests.support.host import eventually


def scored(request):
    return "food" in request


def level_file(folder, text):
    path = folder / "mine.toml"
    path.write_text(f'version = 1\ntitle = "Mine"\n{text}', encoding="utf-8")
    return f"boids.level={path}"


def flock_size(viewer, name):
    return len(viewer.json()["teams"][name]["flock"]["boids"])


def test_a_brain_goes_from_the_sandbox_to_the_organisers_match_and_back(serve, brain):
    host, ant = serve(), brain()
    organiser = host.organiser()
    ant.register(host, "ant")
    organiser.lobby("boids", lambda lobby: lobby["players"])
    assert not scored(ant.next_request())

    organiser.tell("Start", game="boids")
    match = organiser.match("boids", lambda match: match["from_lobby"])
    first = ant.next_request(scored)
    assert (len(first["boids"]), first["rivals"][0]["name"]) == (150, "house:medium")
    viewer = host.websocket(VIEWER)
    viewer.send({"Spawn": {"team": "ant"}})
    host.logged("Spawn works only there")
    assert flock_size(viewer, "ant") == 150
    viewer.close()

    organiser.tell("Pause", match=match["id"], paused=True)
    organiser.match("boids", lambda match: match["phase"] == "paused")
    heartbeats = ant.calls.count(ant.calls[0])
    eventually(lambda: ant.calls.count(ant.calls[0]) > heartbeats)
    before = ant.requests[-1]["ticks_left"]
    organiser.tell("Pause", match=match["id"], paused=False)
    assert ant.next_request()["ticks_left"] < before
    assert all(map(scored, ant.requests[ant.requests.index(first) :]))

    organiser.tell("Restart", match=match["id"])
    again = organiser.match("boids", lambda other: other["from_lobby"] and other["id"] != match["id"])
    assert again["players"][0]["name"] == "ant"
    organiser.tell("Stop", match=again["id"])
    assert len(ant.next_request(lambda request: not scored(request))["boids"]) == 5

    organiser.tell("Remove", player=again["players"][0]["id"])
    host.websocket(VIEWER).until(lambda message: message == {"teams": {}})


def test_a_locked_lobby_keeps_a_brain_in_the_sandbox_until_it_opens(serve, brain):
    host, ant = serve(), brain()
    organiser = host.organiser()
    organiser.tell("Lock", game="boids", locked=True)
    organiser.lobby("boids", lambda lobby: lobby["locked"])
    ant.register(host, "ant")
    host.logged("has locked this lobby")
    assert ant.next_request()
    organiser.tell("Lock", game="boids", locked=False)
    assert organiser.lobby("boids", lambda lobby: lobby["players"])["players"][0]["name"] == "ant"


def test_a_brain_joins_the_organisers_sandbox_and_comes_back_to_one_seat(serve, brain):
    host, ant = serve("--set", "boids.level=sandbox"), brain()
    organiser = host.organiser()
    organiser.tell("AddHouseBot", game="boids")
    organiser.tell("Start", game="boids")
    match = organiser.match("boids")
    ant.register(host, "ant")
    assert organiser.match("boids", lambda match: len(match["players"]) == 2)["id"] == match["id"]
    organiser.tell("Stop", match=match["id"])
    organiser.match("boids", lambda other: other["id"] != match["id"])
    players = host.organiser().lobby("boids")["players"]
    assert sorted(player["name"] for player in players) == ["Bolt", "ant"]


def test_in_lockstep_two_brains_start_a_chosen_level_and_see_every_tick(serve, brain, tmp_path):
    host = serve(
        "--lockstep", "--deadline", "30", "--set", level_file(tmp_path, "seconds = 2\nflock = 3\n[food]")
    )
    ant, bee = brain(steer_all(0, 0.01)), brain()
    ant.register(host, "ant")
    bee.register(host, "bee")
    host.logged("is over after 61 ticks")
    for server in (ant, bee):
        assert [request["ticks_left"] for request in server.requests[:60]] == list(range(60, 0, -1))
    for before, after in pairwise(request["boids"]["bold-wren"] for request in ant.requests[:6]):
        assert after["speed"] == pytest.approx(0.1 * before["speed"] + 0.009)
    eventually(lambda: len(ant.requests) > 60)


def test_a_scored_level_rounds_intents_and_its_replay_verifies(serve, brain, tmp_path):
    host = serve(
        "--lockstep", "--deadline", "30", "--set", level_file(tmp_path, "seconds = 1\nflock = 3\n[food]")
    )
    ant = brain(steer_all(0.01, 0.00512))
    ant.register(host, "ant")
    brain().register(host, "bee")
    host.logged("is over after 30 ticks")
    before, after = (request["boids"]["bold-wren"] for request in ant.requests[:2])
    assert after["heading"] == pytest.approx(0.9 * before["heading"])
    assert after["speed"] == pytest.approx(0.1 * before["speed"] + 0.9 * 0.005)
    assert Replay(min((host.folder / "data" / "replays").iterdir())).first_difference() is None


def test_a_lone_brain_gets_a_house_bot_on_a_chosen_level(serve, brain):
    host, ant = serve("--set", "boids.level=hawks"), brain()
    ant.register(host, "ant")
    assert [rival["name"] for rival in ant.next_request()["rivals"]] == ["house:medium"]


def test_a_chosen_endless_level_is_the_sandbox(serve, brain, tmp_path):
    host, ant = serve("--set", level_file(tmp_path, "seconds = 0\nflock = 20")), brain()
    ant.register(host, "ant")
    assert len(eventually(lambda: ant.requests)[0]["boids"]) == 25
