"""What a screen is sent of a match, by the detail that it asks for."""

import json
import struct
import zlib
from itertools import pairwise

import msgspec
import numpy as np
import pytest

from arena import link
from arena.bench.clients import text_frame, upgrade
from arena.engine.match import Match
from arena.engine.scene import Disc, Placed, Rect, Scene, Stage, Swarm
from arena.games import NAMES, find_game
from arena.host.channel import Channel
from arena.host.coarse import MAX_DARTS, coarse
from arena.host.net.deflate import deflated
from arena.link.showing import Guest
from tests.support.host import serving
from tests.support.play import house_match, setup_for

SECONDS = 4


class Watcher:
    def __init__(self):
        self.sent = []
        self.send = self.send_state = self.sent.append

    @property
    def frames(self):
        return [msgspec.json.decode(data, type=link.Frame) for data in self.sent[1:]]

    @property
    def bits_a_second(self):
        return 8 * sum(len(deflated(data)) for data in self.sent[1:]) / SECONDS


class TickClock:
    def __init__(self, match):
        self.now = lambda: match.ticks * match.setup.settings.tick_seconds


def watched(match, *details):
    """A watcher for each detail, whose screen's id is its place among them."""
    channel, watchers = Channel("match:1", TickClock(match)), [Watcher() for _ in details]
    channel.open(match)
    for screen, (watcher, detail) in enumerate(zip(watchers, details, strict=True)):
        channel.add(watcher, detail, screen)
    tick = match.setup.settings.tick_seconds
    while match.result is None and match.ticks * tick < SECONDS:
        match.step()
        channel.show_tick(match, tick)
        match.think()
    return watchers


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("host"))


@pytest.mark.parametrize("game", NAMES)
def test_a_phone_sees_the_same_match_smoothly_within_a_megabit(game):
    seats = min(setup_for(game).level.seats[-1], 4 if game == "boids" else 16)
    match = house_match(game, *["easy"] * seats)
    full, phone = watched(match, "full", "phone")
    assert phone.bits_a_second < 1_000_000
    frames, whole = phone.frames[1:], {frame.tick: frame for frame in full.frames}
    tick, bounds = match.setup.settings.tick_seconds, match.game.stage(match.setup).bounds
    for frame, following in pairwise(frames[:-1]):
        assert frame.seconds == pytest.approx((following.tick - frame.tick) * tick)
        assert frame.seconds < 0.11
        for rough, exact in zip(frame.scene.shapes, whole[frame.tick].scene.shapes, strict=True):
            if isinstance(exact, Placed):
                assert (rough.x, rough.y) == pytest.approx((exact.x, exact.y), abs=bounds.height / 1000)
    heard = [cue for frame in full.frames if frame.tick <= frames[-1].tick for cue in frame.cues]
    assert [cue for frame in frames for cue in frame.cues] == heard


def test_a_controller_gets_its_own_card_alone_and_only_what_has_changed():
    people = [Guest(f"Guest {seat}", screen=seat, slot=0, address="") for seat in range(8)]
    match = Match(find_game("lander"), setup_for("lander", seats=8), people)
    *controllers, onlooker = watched(match, *["status"] * 9)
    for seat, controller in enumerate(controllers):
        assert json.loads(controller.sent[0])["stage"]["layers"] == []
        assert controller.bits_a_second < 12_000
        assert SECONDS < len(controller.frames) <= 4 * SECONDS + 2
        for frame in controller.frames:
            assert ([card.seat for card in frame.scene.cards], frame.scene.shapes) == ([seat], [])
    statuses = [frame.scene.status for frame in onlooker.frames]
    assert len(statuses) == len(set(statuses)) > 1


@pytest.mark.parametrize("detail", ["phone", "status"])
def test_each_count_and_the_start_come_however_soon(detail):
    match, watcher = house_match("pong", "easy", "easy"), Watcher()
    channel = Channel("match:1", TickClock(match))
    channel.open(match)
    channel.add(watcher, detail, 1)
    for count in (2, 1):
        channel.show_countdown(match, count)
    channel.show_tick(match, 0.02)
    assert [frame.countdown for frame in watcher.frames] == [0, 2, 1, 0]


def test_a_phone_gets_a_sample_of_a_huge_swarm_and_a_thin_ring_stays_a_ring():
    darts = np.random.default_rng(1).random((10 * MAX_DARTS, 3)).astype("<f4")
    shapes = [Swarm(key=0, darts=darts.tobytes(), size=0.01, paint=0), Disc(x=0, y=0, radius=1, outline=1e-5)]
    swarm, ring = coarse(Scene(shapes=shapes, cards=[]), Stage(bounds=Rect(0, 0, 1, 1))).shapes
    error = abs(np.frombuffer(swarm.darts, "<f4").reshape(-1, 3) - darts[::10]).max(axis=0)
    assert (error < (0.002, 0.002, 0.07)).all()
    assert ring.outline > 0


def test_a_screen_changes_its_detail_by_watching_again(host):
    screen = host.screen()
    for detail in ("status", "phone", "status", "full"):
        screen.tell("Watch", demos=["pong"], detail=detail)
        assert bool(screen.next("Opening")["stage"]["layers"]) == (detail != "status")
        assert bool(screen.next("Frame")["scene"]["shapes"]) == (detail != "status")


@pytest.mark.parametrize(
    ("offer", "compressed"),
    [("", False), ("permessage-deflate", True), ("permessage-deflate; server_max_window_bits=10", False)],
)
def test_the_link_is_compressed_for_a_screen_that_can_read_it(host, offer, compressed):
    client = host.tcp(8080)
    client.socket.sendall(
        upgrade(link.PATH, f"Sec-WebSocket-Extensions: {offer}\r\n".encode() if offer else b"")
    )
    with client.socket.makefile("rb") as stream:
        while stream.readline().strip():
            pass
        client.socket.sendall(text_frame(b'{"type":"Hello"}'))
        flags, _, length = struct.unpack("!BBH", stream.read(4))
        data = stream.read(length)
    assert bool(flags & 0x40) == compressed
    text = zlib.decompressobj(-15).decompress(data + b"\0\0\xff\xff") if compressed else data
    assert json.loads(text)["type"] == "Welcome"


def test_a_bots_websocket_is_never_compressed(host):
    assert host.screen().socket.protocol.extensions
    assert not host.websocket(4711).socket.protocol.extensions
