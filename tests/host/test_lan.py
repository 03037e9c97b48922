"""Two PCs, as two network namespaces joined by a cable. Nothing here touches this machine's own network."""

import ctypes
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from arena.window.discovery import Discovery
from tests.support.bots import NAME, RIVAL, BotProcess
from tests.support.desktop import Desktop, needs_desktop
from tests.support.host import ARENA, PORTS, SECRET, Lines, Socket, eventually

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("ip"), reason="needs root and iproute2"
)

HOST_PC, GUEST_PC = "10.77.0.1", "10.77.0.2"


@pytest.fixture
def at():
    """`with at(address):` runs this thread, and the threads and programs that it starts, on that PC."""
    names = {address: f"arena-{os.getpid()}-{address[-1]}" for address in (HOST_PC, GUEST_PC)}

    def ip(words):
        subprocess.run(["ip", *words.split()], check=True)

    def enter(namespace):
        assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0

    @contextmanager
    def on_pc(address):
        with (
            Path("/proc/thread-self/ns/net").open() as home,
            Path("/run/netns", names[address]).open() as away,
        ):
            enter(away)
            try:
                yield
            finally:
                enter(home)

    with ExitStack() as stack:
        for name in names.values():
            ip(f"netns add {name}")
            stack.callback(ip, f"netns delete {name}")
        ip(f"-n {names[HOST_PC]} link add lan type veth peer name lan netns {names[GUEST_PC]}")
        for address, name in names.items():
            for words in (f"address add {address}/24 dev lan", "link set lan up", "link set lo up"):
                ip(f"-n {name} {words}")
        yield on_pc


def switch(organiser, lan):
    organiser.tell("OpenLan", open=lan)
    wanted = HOST_PC if lan else "127.0.0.1"
    return organiser.next("Overview", lambda overview: overview["network"]["address"] == wanted)["network"]


def assert_unreachable(offset):
    for port in PORTS:
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((HOST_PC, port + offset), 10)


def test_the_switch_opens_every_port_and_closes_them_on_those_who_came(at, serve):
    with at(HOST_PC):
        host = serve()
        organiser, local_bot = host.organiser(), host.tcp(6969)
    with at(GUEST_PC), closing(Discovery()) as discovery:
        assert_unreachable(host.offset)
        assert discovery.hosts == []
        switch(organiser, True)
        assert eventually(lambda: discovery.hosts)[0].address == f"{HOST_PC}:{8080 + host.offset}"

        pong = Lines(9090 + host.offset, HOST_PC)
        pong.send({"msgType": "join", "data": "far"})
        assert pong.json()["data"].startswith(f"http://{HOST_PC}:{8080 + host.offset}/")
        page = Lines(4711 + host.offset, HOST_PC)
        page.send(f"GET /game/x HTTP/1.1\r\nHost: {HOST_PC}\r\n\r")
        assert " 403 " in page.line()
        impostor = Socket(8080 + host.offset, "/arena/link", address=HOST_PC)
        impostor.send({"type": "Hello", "secret": SECRET})
        assert impostor.json()["role"] == "watcher"

        switch(organiser, False)
        with pytest.raises(ConnectionClosed):
            impostor.until(lambda message: False)
        assert_unreachable(host.offset)
        eventually(lambda: not discovery.hosts)
    local_bot.send("update")
    assert eventually(lambda: local_bot.line().startswith("joining"))


def test_a_host_that_crashes_leaves_the_list_and_one_that_lives_stays(at, serve):
    with at(HOST_PC):
        living, crashing = serve("--lan"), serve("--lan")
    with at(GUEST_PC), closing(Discovery()) as discovery:
        eventually(lambda: len(discovery.hosts) == 2)
        crashing.stop()
        eventually(lambda: len(discovery.hosts) < 2)
        assert [host.address for host in discovery.hosts] == [f"{HOST_PC}:{8080 + living.offset}"]


@needs_desktop
def test_another_pc_finds_the_host_joins_and_plays_against_a_bot(at, serve, tmp_path):
    with Desktop(1024, 600) as desktop, ExitStack() as stack:
        with at(HOST_PC):
            host = serve("--lan")
            organiser = host.organiser()
            bot = stack.enter_context(BotProcess("orbit", host.offset))
        code = organiser.next("Overview")["network"]["join_code"]
        with at(GUEST_PC):
            desktop.launch([*ARENA, "join", "--code", code, "--data-dir", str(tmp_path / "guest")])
        desktop.wait_for("Join another PC")

        def choose_the_host():
            """Until one is listed, Enter asks for an address instead."""
            for title, key in (("Join another PC", "Return"), ("Address", "Escape")):
                if desktop.showing(title):
                    desktop.press(key)
                    eventually(lambda title=title: not desktop.showing(title))
            return desktop.showing("Menu")

        eventually(choose_the_host, 90)
        desktop.enter_lobby("orbit")
        lobby = organiser.lobby("orbit", lambda lobby: len(lobby["players"]) == 2)
        assert {each["name"]: each["address"] for each in lobby["players"]} == {
            NAME: "127.0.0.1",
            "Player 1": GUEST_PC,
        }
        organiser.tell("Start", game="orbit")
        desktop.wait_for("Orbit match")
        desktop.hold("m")
        bot.wait_for(RIVAL)
