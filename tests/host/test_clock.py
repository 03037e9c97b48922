"""Timing, on a clock that does not take real time."""

import asyncio
from itertools import pairwise
from random import Random
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from arena.engine.clock import Alarm, Allowance
from arena.engine.players import HouseBot
from arena.engine.purpose import CASUAL
from arena.engine.request import Pace
from arena.host import matches
from arena.host.net.connection import Connection
from arena.host.net.connections import SILENCE_SECONDS, Connections
from tests.support.clock import FakeClock
from tests.support.socketless import Host

TICK = 0.05


def ticking(clock, work=lambda tick: 0.0, **options):
    """A long Orbit match, and the list of when its ticks began."""
    host, times = Host("orbit", clock=clock, rounds=1000, **options), []
    live = host.game.play([HouseBot("easy"), HouseBot("easy")], CASUAL)

    def ticked(_):
        times.append(clock.time)
        clock.time += work(len(times))

    live.match.on_tick = ticked
    return live, times


@pytest.mark.parametrize("speed", [1, 2.5])
def test_ticks_do_not_drift_however_long_they_take_or_late_they_ring(speed):
    dice = Random(1)
    clock = FakeClock(lambda: dice.uniform(0, 0.004))
    _, times = ticking(clock, lambda _: dice.uniform(0, 0.015), pace=Pace(speed))
    clock.run(60 / speed)
    errors = [time - (1000.75 + n * TICK / speed) for n, time in enumerate(times)]
    assert len(times) > 1150 and min(errors) > -0.001 and max(errors) < 0.005


def test_an_alarm_is_never_early_on_a_coarse_timer():
    clock, rung = FakeClock(lambda: -0.016), []
    Alarm(clock).set(1000.05, lambda: rung.append(clock.time))
    clock.run(1)
    assert rung == [pytest.approx(1000.05, abs=0.0004)]


@pytest.mark.parametrize(("stall", "lost"), [(0.2, 0), (2, 1.7)])
def test_after_a_stall_ticks_catch_up_by_a_quarter_of_a_second_at_most(stall, lost):
    clock = FakeClock()
    _, times = ticking(clock, lambda tick: stall if tick == 10 else 0)
    clock.run(10)
    assert times[-1] - times[0] == pytest.approx((len(times) - 1) * TICK + lost, abs=0.001)


def test_a_pause_is_not_caught_up():
    clock = FakeClock()
    live, times = ticking(clock)
    for paused in (False, True, False):
        live.pause(paused)
        clock.run(2)
    gaps = sorted(later - earlier for earlier, later in pairwise(times))
    assert gaps[0] == pytest.approx(TICK, abs=0.001) and gaps[-1] == pytest.approx(2, abs=TICK + 0.001)


def test_lockstep_waits_for_an_answer_and_then_only_until_the_deadline():
    host = Host("orbit", pace=Pace(lockstep=True, deadline=3), start_at=1)
    peer = host.connect()
    host.clock.run(3.4)
    assert len(peer.take()) == 1
    peer.say("PASS")
    host.clock.run(2.9)
    assert (len(peer.take()), peer.notes) == (1, [])
    assert list(peer.bot.response_seconds) == [pytest.approx(2.9, abs=0.001)]
    host.clock.run(0.2)
    assert (len(peer.take()), peer.notes) == (1, ["it did not answer tick 2 within 3 s"])


def test_an_allowance_gives_its_burst_and_then_its_rate():
    clock = FakeClock()
    allowance, taken = Allowance(clock, rate=2, burst=4), 0
    for _ in range(1000):
        taken += allowance.take()
        clock.run(0.01)
    assert taken == pytest.approx(4 + 20, abs=1)


def client(clock, limits, seconds_a_slice):
    """A connection whose input takes this long to handle, and the list of when it was."""
    handled = []

    def received(_):
        handled.append(clock.time)
        clock.time += seconds_a_slice

    connection = Connection(
        "pong", clock, limits, lambda _: SimpleNamespace(received=received, closed=Mock())
    )
    addresses = {"peername": ("127.0.0.1", 1), "sockname": ("127.0.0.1", 2), "socket": Mock()}
    connection.connection_made(Mock(get_extra_info=addresses.get))
    return connection, handled


def feed(connection, size):
    connection.get_buffer(size)[:size] = b"\n" * size
    connection.buffer_updated(size)


@pytest.mark.parametrize(("cost", "at_once"), [(0.00005, 3), (0.005, 1)])
def test_a_costly_client_waits_its_turn_and_a_cheap_one_does_not(cost, at_once):
    clock = FakeClock()
    connection, handled = client(clock, Connections(clock), cost)
    for _ in range(3):
        feed(connection, 200)
    assert len(handled) == at_once
    clock.run(1)
    assert len(handled) == 3


@pytest.mark.parametrize(("clients", "share"), [(1, 0.1), (8, 0.25)])
def test_floods_get_a_tenth_of_the_time_each_and_a_quarter_in_all(clients, share):
    clock = FakeClock()
    limits = Connections(clock)
    floods = [client(clock, limits, 0.01) for _ in range(clients)]
    for connection, _ in floods:
        for _ in range(200):
            feed(connection, 4096)
    clock.run(100)
    for _, handled in floods:
        assert len(handled) * 0.01 == pytest.approx(100 * share / clients, rel=0.05)


def test_a_client_that_never_joins_is_closed_after_its_silence():
    clock = FakeClock()
    connection, _ = client(clock, Connections(clock), 0)
    clock.run(SILENCE_SECONDS - 1)
    feed(connection, 1)
    clock.run(SILENCE_SECONDS - 1)
    assert not connection.closed
    clock.run(2)
    assert "said nothing" in connection.why


def test_memory_is_released_only_once_no_match_is_in_play_and_old_ones_leave_the_list(monkeypatch):
    releases = []
    monkeypatch.setattr(matches, "release_memory", lambda: releases.append(True))

    async def end_one_by_one():
        host = Host("orbit", rounds=1000)
        host.tasks.spawn = lambda work, finish: asyncio.create_task(work)
        both = [host.game.play([HouseBot("easy")], CASUAL) for _ in range(2)]
        for live, released in zip(both, ([], [True]), strict=True):
            live.stop()
            host.clock.run()
            await live
            host.clock.run(2)
            assert (releases, len(host.started)) == (released, 2)
        host.clock.run(60)
        assert not host.started
        last = host.game.play([HouseBot("easy")], CASUAL)
        last.stop()
        host.clock.run()
        await last
        host.matches.close()
        host.clock.run(2)
        assert releases == [True]

    asyncio.run(end_one_by_one())
