"""The original's protocol, through one real host."""

import json
import socket
import time

import pytest

from tests.games.boids.brains import REGISTER, VIEWER, steer_all
from tests.support.host import PATIENCE, eventually, serving

ELSEWHERE = "127.0.0.2"


@pytest.fixture(scope="module")
def shared_host(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("boids"))


@pytest.fixture
def host(shared_host):
    yield shared_host
    for name in teams(shared_host):
        unregister(shared_host, name)


def teams(host, wanted=lambda teams: True):
    viewer = host.websocket(VIEWER, "/any/path")
    shown = viewer.until(lambda message: wanted(message["teams"]))["teams"]
    viewer.close()
    return shown


def boids(host, name, wanted=bool):
    return teams(host, lambda teams: wanted(teams[name]["flock"]["boids"]))[name]["flock"]["boids"]


def nothing_runs(overview):
    return all(match["phase"] == "stopped" for match in overview["matches"])


def unregister(host, name, **options):
    return host.http(REGISTER, "DELETE", "/register", {"name": name}, **options)


def test_viewers_are_sent_teams_even_with_none_and_nothing_runs(host):
    viewer = host.websocket(VIEWER)
    assert [viewer.json() for _ in range(3)] == [{"teams": {}}] * 3
    viewer.close()
    assert host.screen().next("Overview", nothing_runs)


def test_the_front_page_is_the_viewer(host):
    status, page = host.http(REGISTER, "GET", "/")
    assert (status, b"<html" in page) == (200, True)


def test_a_registered_brain_gets_a_heartbeat_then_five_boids_and_steers_them(host, brain):
    ant = brain(steer_all(1.0, 0.005))
    assert ant.register(host, "yellow-oslo-ant") == (204, b"")
    flock = boids(
        host,
        "yellow-oslo-ant",
        lambda boids: boids and all(abs(b["heading"] - 1) < 0.01 for b in boids.values()),
    )
    assert ant.calls[:2] == [("HEAD", "/heartbeat", None), ("POST", "/brain", "application/json")]
    assert list(ant.requests[0]) == ["boids"]
    assert list(ant.requests[0]["boids"]) == list(flock)
    assert [boid["speed"] for boid in flock.values()] == pytest.approx([0.005] * 5)
    team = teams(host)["yellow-oslo-ant"]
    assert team == {"name": "yellow-oslo-ant", "connected": True, "flock": team["flock"]}
    (player,) = host.screen().lobby("boids", lambda lobby: lobby["players"])["players"]
    assert (player["name"], player["colour"]) == ("yellow-oslo-ant", "#ffff00")


def test_heartbeats_set_connected_and_only_the_first_spawns(host, brain):
    ant = brain(heartbeat_status=503)
    ant.register(host, "ant")
    host.logged("the status is 503")
    assert teams(host)["ant"] == {"name": "ant", "connected": False, "flock": {"boids": {}}}
    assert ant.requests == []
    for status in (204, 503, 200):
        ant.heartbeat_status = status
        teams(host, lambda teams, status=status: teams["ant"]["connected"] == (status < 300))
    assert len(ant.next_request()["boids"]) == 5
    assert len(ant.sockets) == 1


def test_a_brain_may_close_its_connection_after_each_reply(host, brain, monkeypatch):
    ant = brain(steer_all(0.123456, 0.00123456))
    monkeypatch.setattr(ant.RequestHandlerClass, "protocol_version", "HTTP/1.0")
    ant.register(host, "ant")
    # To this precision, it also shows that the sandbox rounds no intent.
    assert boids(host, "ant", lambda boids: boids and abs(boids["bold-wren"]["speed"] - 0.00123456) < 1e-9)
    assert len(ant.sockets) > 2


def test_a_redirect_is_a_failed_heartbeat_and_is_not_followed(host, brain, monkeypatch):
    ant, elsewhere = brain(), brain()
    reply = f"HTTP/1.1 307 Moved\r\nLocation: http://127.0.0.1:{elsewhere.port}/\r\nContent-Length: 0\r\n\r\n"
    monkeypatch.setattr(ant.RequestHandlerClass, "do_HEAD", lambda call: call.wfile.write(reply.encode()))
    ant.register(host, "ant")
    host.logged("the status is 307")
    assert (teams(host)["ant"]["connected"], ant.requests, elsewhere.sockets) == (False, [], [])


def test_a_brain_that_dies_is_disconnected_and_its_boids_fly_on(host, brain):
    ant = brain(steer_all(0, 0.01))
    ant.register(host, "ant")
    eventually(lambda: len(ant.requests) > 2)
    ant.stop()
    flock = teams(host, lambda teams: not teams["ant"]["connected"])["ant"]["flock"]["boids"]
    assert list(boids(host, "ant", lambda boids: boids != flock)) == list(flock)


def test_spawn_adds_five_up_to_the_cap_and_bad_messages_are_explained(host, brain):
    brain().register(host, "ant")
    boids(host, "ant")
    viewer = host.websocket(VIEWER)
    for message in ("spawn!", {"Spawn": {"team": "nobody"}}, {"Spawn": {"team": "ant"}}):
        viewer.send(message)
    assert len(boids(host, "ant", lambda boids: len(boids) > 5)) == 10
    host.logged('expected {"Spawn": {"team": NAME}}')
    host.logged("no team is called 'nobody'")
    for _ in range(250):
        viewer.send({"Spawn": {"team": "ant"}})
    viewer.until(lambda message: len(message["teams"]["ant"]["flock"]["boids"]) == 1000)
    assert {len(viewer.json()["teams"]["ant"]["flock"]["boids"]) for _ in range(5)} == {1000}
    viewer.close()


def test_a_slow_brain_delays_nobody_and_its_late_reply_counts(host, brain):
    slow, quick = brain(steer_all(0, 0)), brain()
    slow.awake.clear()
    slow.register(host, "slow")
    eventually(lambda: slow.requests)
    quick.register(host, "quick")
    eventually(lambda: len(quick.requests) > 5)
    assert len(slow.requests) == 1
    replies = iter([slow.think])
    slow.think = lambda request: next(replies, lambda _: {})(request)
    slow.awake.set()
    assert boids(host, "slow", lambda boids: all(boid["speed"] < 0.001 for boid in boids.values()))


def test_a_brain_that_talks_nonsense_is_told_why_and_still_called(host, brain):
    ant = brain(lambda request: b"<html>")
    ant.register(host, "ant")
    host.logged("reply ignored")
    assert ant.next_request()


def test_a_replys_drawing_reaches_the_screen(host, brain):
    brain(lambda request: {"draw": [{"text": [0.5, 0.5, "over here"]}]}).register(host, "ant")
    screen = host.screen()
    screen.tell("Watch", matches=[screen.match("boids", lambda match: match["phase"] == "playing")["id"]])
    assert screen.next("Frame", lambda frame: "over here" in json.dumps(frame["scene"]))
    screen.close()


def test_a_brain_is_called_where_it_registered_from_whatever_it_claims(host, brain):
    ant = brain(address=ELSEWHERE)
    ant.register(host, "ant", ip_address="127.0.0.3")
    assert ant.next_request()
    assert "127.0.0" not in json.dumps(teams(host))


def test_a_restarted_brain_takes_over_its_flock_but_a_stranger_cannot(host, brain):
    old, new, stranger = brain(), brain(), brain(address=ELSEWHERE)
    old.register(host, "ant")
    flock = boids(host, "ant")
    status, body = stranger.register(host, "ant")
    assert (status, list(json.loads(body))) == (409, ["reason"])
    assert new.register(host, "ant")[0] == 204
    assert list(new.next_request()["boids"]) == list(flock)
    assert new.calls[0][0] == "HEAD"
    assert stranger.calls == []


def test_only_its_own_address_or_the_host_unregisters_a_team(host, brain):
    for name in ("ant", "bee"):
        brain(address=ELSEWHERE).register(host, name)
        boids(host, name)
    assert unregister(host, "ant", source="127.0.0.3")[0] == 403
    assert unregister(host, "ant", source=ELSEWHERE) == (204, b"")
    assert unregister(host, "ant")[0] == 404
    assert unregister(host, "bee") == (204, b"")
    assert teams(host) == {}
    host.screen().next("Overview", nothing_runs)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        [],
        {"name": "a"},
        {"name": "", "port": 1},
        {"name": "a" * 101, "port": 1},
        {"name": "a", "port": 0},
        {"name": "a", "port": 65536},
        {"name": 1, "port": 1},
    ],
)
def test_a_bad_registration_gets_400_and_a_reason(host, body):
    status, reply = host.http(REGISTER, "POST", "/register", body)
    assert (status, list(json.loads(reply))) == (400, ["reason"])


def test_another_sites_page_cannot_register(host, brain):
    body = {"name": "ant", "port": brain().port}
    assert host.http(REGISTER, "POST", "/register", body, {"Origin": "http://example.invalid"})[0] == 403
    assert teams(host) == {}


def test_a_registration_may_arrive_a_byte_at_a_time_with_any_name(host, brain):
    name = ' <b>"蟻"\n' * 9
    body = json.dumps({"name": name, "port": brain().port}, ensure_ascii=False).encode()
    request = b"POST /register HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (
        len(body),
        body,
    )
    with socket.create_connection(("127.0.0.1", REGISTER + host.offset), PATIENCE) as client:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in request:
            client.sendall(bytes([byte]))
            time.sleep(0.001)
        assert client.recv(12) == b"HTTP/1.1 204"
    assert len(boids(host, name)) == 5


def test_past_64_teams_only_a_silent_one_makes_way(host, brain):
    servers = [brain() for _ in range(63)] + [brain(heartbeat_status=500)]
    for number, server in enumerate(servers):
        assert server.register(host, str(number))[0] == 204
    eventually(lambda: brain().register(host, "newcomer")[0] == 204)
    assert "63" not in teams(host)
    assert brain().register(host, "one too many")[0] == 503
