"""Whatever one client does costs only that client, and the log says why."""

import json
import socket
import struct
import sys
import threading
from contextlib import suppress
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from arena.engine.lines import MAX_LINE_BYTES
from arena.host.net.connections import MAX_CONNECTIONS_AN_ADDRESS
from arena.host.net.site import MAX_BODY_BYTES
from arena.host.net.websocket import MAX_MESSAGE_BYTES
from tests.support.host import PATIENCE, PORTS, eventually


@pytest.fixture
def host(serve):
    """With a Pong bot in play, which must still be served when the test is over."""
    host = serve()
    witness = host.tcp(9090)
    witness.send({"msgType": "join", "data": "witness"})
    yield host
    late = host.tcp(9090)
    late.send({"msgType": "join", "data": "late"})
    for client in (witness, late):
        eventually(lambda client=client: client.json()["msgType"] == "gameIsOn")
    assert "(witness): disconnected" not in host.log


def pour(client, data, times=1):
    with suppress(OSError):
        for _ in range(times):
            client.socket.sendall(data)


def test_garbage_on_every_port(host):
    dice = Random(1)
    for port in PORTS:
        for garbage in (
            dice.randbytes(3000),
            b"\xff\xfe\n\x00\n",
            b"[" * 8000 + b"\n",
            b"GET /%zz HTTP/1.1\r\n\r\n",
            b"{",
        ):
            pour(host.tcp(port), garbage)
    host.logged("an HTTP request failed")


@pytest.mark.parametrize("port", [9090, 6969, 54321])
def test_an_overlong_line_closes_its_connection(host, port):
    pour(host.tcp(port), b"x" * (4 * MAX_LINE_BYTES))
    host.logged(f"disconnected: a line is longer than {MAX_LINE_BYTES} bytes")


def test_a_flood_is_read_slowly(host):
    flooder = host.tcp(54321)
    threading.Thread(target=pour, args=(flooder, b"LEFT\n" * 10_000, 400), daemon=True).start()
    host.logged("floods the host")


def test_requests_sent_far_ahead_of_their_answers_are_all_answered(host):
    client, count = host.tcp(8080), 20_000
    request = b"GET /nothing HTTP/1.1\r\nHost: x\r\n\r\n"
    threading.Thread(target=pour, args=(client, request * count), daemon=True).start()
    for _ in range(count):
        assert " 404 " in client.line()
        while client.line().strip():
            pass


def test_a_burst_that_fills_the_websocket_queue_is_read_to_its_end(host):
    client = host.websocket(4711).socket
    for _ in range(20_000):
        client.pong(b"")
    assert client.ping().wait(PATIENCE)


def test_an_oversized_message_or_body_is_refused(host):
    client = host.websocket(4711)
    with pytest.raises((ConnectionClosed, OSError)):
        client.send("x" * (MAX_MESSAGE_BYTES + 1))
        client.json()
    host.logged("exceeds limit")
    status, reply = host.http(2643, "POST", "/register", b"x" * (MAX_BODY_BYTES + 1))
    assert (status, json.loads(reply)) == (413, {"reason": "a request's body may have at most 64 KiB"})
    host.logged("at most 64 KiB")


def test_a_client_that_asks_and_never_reads_is_dropped(host):
    client = host.tcp(4711)
    threading.Thread(
        target=pour,
        args=(client, b"GET /arena/assets/sounds/fanfare.wav HTTP/1.1\r\nHost: x\r\n\r\n", 500),
        daemon=True,
    ).start()
    host.logged("it stopped reading")


def test_joining_and_leaving_in_a_loop_leaves_no_results(serve):
    host = serve("--speed", "0.05")  # so that no game reaches a second of play while the test is held up
    for _ in range(30):
        client = host.tcp(9090)
        client.send({"msgType": "join", "data": "flicker"})
        client.json()
        client.close()
    eventually(lambda: host.log.count(" is over after ") >= 25)
    organiser = host.organiser()
    organiser.tell("AskLeaderboard", game="pong", name="flicker")
    assert organiser.next("Leaderboard")["history"] == []


def test_an_endless_body_is_cut_off(host):
    client = host.tcp(2643)
    client.send(f"POST /register HTTP/1.1\r\nHost: x\r\nContent-Length: {10**12}\r\n\r")
    with pytest.raises(OSError):
        for _ in range(1000):
            client.socket.sendall(bytes(1 << 20))


def test_a_ping_is_answered(host):
    assert host.websocket(4711).socket.ping().wait(PATIENCE)


def test_a_brain_that_replies_a_byte_at_a_time_is_cut_off(host):
    def serve_brain(server):
        with suppress(OSError):
            while client := server.accept()[0]:
                with client, suppress(OSError):
                    while client.recv(1 << 16).startswith(b"HEAD"):
                        client.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")
                    client.sendall(
                        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n" + b"1\r\n \r\n" * 10**6
                    )

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve_brain, args=(server,), daemon=True).start()
        host.http(
            2643, "POST", "/register", {"name": "drip", "ip_address": "", "port": server.getsockname()[1]}
        )
        host.logged("pieces; buffer it")


def test_a_client_that_vanishes_loses_its_seat(host):
    screen, client = host.screen(), host.tcp(54321)
    screen.lobby("orbit", lambda lobby: lobby["players"])
    client.socket.setsockopt(
        socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    )
    client.close()
    screen.lobby("orbit", lambda lobby: not lobby["players"])


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_one_address_cannot_use_up_the_connections(host):
    for _ in range(MAX_CONNECTIONS_AN_ADDRESS + 1):
        host.tcp(8080, source="127.0.0.9")
    host.logged(f"at most {MAX_CONNECTIONS_AN_ADDRESS} connections")


@pytest.mark.parametrize(
    "path", ["/arena/web/../cli/crash.py", "/arena/assets/%2e%2e/main.py", "/main.py", "/arena/assets/"]
)
def test_only_the_pages_own_files_are_served(host, path):
    assert host.http(8080, "GET", path)[0] == 404
    assert host.http(8080, "GET", "/")[0] == 200


def test_another_sites_page_can_neither_use_the_link_nor_start_a_game(host):
    with pytest.raises(InvalidStatus):
        host.websocket(8080, "/arena/link", origin="http://elsewhere.example")
    rebound = host.tcp(8080)
    rebound.send(
        "GET /arena/link HTTP/1.1\r\nHost: a.example\r\nOrigin: http://a.example\r\nUpgrade: websocket\r\n\r"
    )
    assert " 403 " in rebound.line()
    browser = {"User-Agent": "Mozilla/5.0"}
    for sign in (
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Referer": "http://elsewhere.example/"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "rebound.example"},
    ):
        assert host.http(4711, "GET", "/game/x", headers=browser | sign)[0] == 403
    assert host.http(4711, "GET", "/game/x", headers=browser | {"Sec-Fetch-Site": "none"})[0] == 200
