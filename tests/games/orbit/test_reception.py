"""What a bot is sent and when, without sockets or real time."""

import json

import pytest

from arena.engine.request import Pace
from tests.support.socketless import Host


def kinds(peer):
    return [(how, json.loads(data)["messagetype"]) for how, data in peer.sent]


def death(seats, lockstep=False, **settings):
    """The first seat's peer, which has just heard the tick after its ship's end."""
    host = Host("orbit", attended=True, pace=Pace(lockstep=lockstep), rounds=1, **settings)
    peers = [host.connect() for _ in range(seats)]
    live = host.game.start()
    live.pause(True)
    while not live.match.ticks:
        live.step()
    peers[0].take()
    live.match.world.round.kill(live.match.world.round.ships[0], "destroyed")
    live.step()
    return peers[0], host, live


@pytest.mark.parametrize(("seats", "then"), [(2, ("send", "endofround")), (3, ("send_state", "stateupdate"))])
def test_dead_arrives_alone_for_a_bot_without_a_buffer(seats, then):
    peer, host, _ = death(seats)
    host.clock.run(0.009)
    assert kinds(peer) == [("send", "dead")]
    host.clock.run(0.002)
    assert kinds(peer) == [("send", "dead"), then]


def test_what_follows_dead_is_neither_overtaken_nor_lost_nor_held_in_lockstep(tmp_path, monkeypatch):
    peer, _, live = death(3)
    live.step()
    assert [kind for _, kind in kinds(peer)] == ["dead", "stateupdate", "stateupdate"]

    monkeypatch.chdir(tmp_path)
    quitting, in_lockstep = death(2, quit_on_finish=True)[0], death(2, lockstep=True)[0]
    assert kinds(quitting) == kinds(in_lockstep) == [("send", "dead"), ("send", "endofround")]
