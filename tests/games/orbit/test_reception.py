"""What a bot is sent and when, without sockets or a clock."""

import json
from unittest.mock import Mock

import pytest

from arena.engine.match import Match
from arena.games.orbit import GAME
from tests.support.play import setup_for


def kinds(peer):
    return [(how, json.loads(data)["messagetype"]) for how, (data,), _ in peer.method_calls]


def death(seats, lockstep=False, **settings):
    """The first seat's peer, which has just heard the tick after its ship's end."""
    setup = setup_for("orbit", seats=seats, rounds=1, **settings)
    venue, peers = Mock(settings=setup.settings), [Mock(address="::1") for _ in range(seats)]
    reception = GAME.reception(venue)
    match = Match(GAME, setup, [reception.connected(peer) for peer in peers])
    match.lockstep = lockstep
    match.step()
    reception.ticked(match)
    peers[0].reset_mock()
    match.world.round.kill(match.world.round.ships[0], "destroyed")
    match.step()
    reception.ticked(match)
    return peers[0], venue, reception, match


@pytest.mark.parametrize(("seats", "then"), [(2, ("send", "endofround")), (3, ("send_state", "stateupdate"))])
def test_dead_arrives_alone_for_a_bot_without_a_buffer(seats, then):
    peer, venue, *_ = death(seats)
    assert kinds(peer) == [("send", "dead")]
    seconds, action = venue.later.call_args.args
    action()
    assert seconds == pytest.approx(0.01)
    assert kinds(peer) == [("send", "dead"), then]


def test_what_follows_dead_is_neither_overtaken_nor_lost_nor_held_in_lockstep():
    peer, _, reception, match = death(3)
    match.step()
    reception.ticked(match)
    assert [kind for _, kind in kinds(peer)] == ["dead", "stateupdate", "stateupdate"]

    peer, _, reception, match = death(2, quit_on_finish=True)
    reception.finished(match, restarting=False)
    assert kinds(peer) == kinds(death(2, lockstep=True)[0]) == [("send", "dead"), ("send", "endofround")]
