"""A real `arena serve` process, and blocking clients for it."""

import http.client
import json
import os
import random
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parents[2]
ARENA = [sys.executable, str(ROOT / "main.py")]
PORTS = (9090, 6969, 54321, 2643, 3435, 4711, 8080)
SERVICES = ("pong", "bomber", "orbit", "boids", "lander", "web")
PATIENCE = 30
SECRET = "the tests' secret"


def eventually(check, patience=PATIENCE):
    """The first truthy value that `check` returns."""
    deadline = time.monotonic() + patience
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def free_offset():
    while True:
        # From 6,700 on, Orbit's port is past the range that Linux hands to outgoing connections.
        offset = random.SystemRandom().randrange(6700, 11200)
        try:
            for port in PORTS:
                socket.create_server(("127.0.0.1", port + offset)).close()
        except OSError:
            continue
        return offset


class Lines:
    """A TCP client."""

    def __init__(self, port, address="127.0.0.1", source=None):
        self.socket = socket.create_connection((address, port), PATIENCE, source and (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._file = self.socket.makefile("rb")

    def send(self, message):
        """Sends a line of text, or anything else as a line of JSON."""
        self.socket.sendall((message if isinstance(message, str) else json.dumps(message)).encode() + b"\n")

    def line(self):
        line = self._file.readline()
        if not line:
            raise EOFError
        return line.decode().removesuffix("\n")

    def json(self):
        return json.loads(self.line())

    def close(self):
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)  # wakes a thread that is reading
        self._file.close()
        self.socket.close()


class Socket:
    """A WebSocket client."""

    def __init__(self, port, path="/", source=None, address="127.0.0.1", **options):
        tcp = socket.create_connection((address, port), PATIENCE, source and (source, 0))
        tcp.settimeout(None)
        url = f"ws://{address}:{port}{path}"
        self.socket = connect(
            url, sock=tcp, max_size=None, max_queue=None, close_timeout=1, **options
        ).__enter__()

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def json(self):
        return json.loads(self.socket.recv(PATIENCE))

    def until(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not wanted(message := self.json()):
            assert time.monotonic() < deadline, f"it never came; the last was {str(message)[:2000]}"
        return message

    def close(self):
        self.socket.close()


class Screen(Socket):
    """A client of the link that windows and browsers use."""

    def __init__(self, port, source=None, **hello):
        super().__init__(port, "/arena/link", source)
        self.tell("Hello", **hello)
        self.welcome = self.next("Welcome")

    def tell(self, kind, **fields):
        self.send({"type": kind, **fields})

    def next(self, kind, wanted=lambda message: True):
        return self.until(lambda message: message["type"] == kind and wanted(message))

    def lobby(self, game, wanted=lambda lobby: True):
        """The game's lobby, from the next overview in which it is as wanted."""
        return self._find("lobbies", game, wanted)

    def match(self, game, wanted=lambda match: True):
        """The game's newest match that is as wanted, from the next overview that has one."""
        return self._find("matches", game, wanted)

    def _find(self, part, game, wanted):
        def matches(overview):
            return [each for each in overview[part] if each["game"] == game and wanted(each)]

        return matches(self.next("Overview", matches))[-1]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Host:
    def __init__(self, folder, *options, offset=None):
        self.folder = folder
        self._clients = []
        self._start(offset or free_offset(), options)
        # Another test's host can take a free port while this one is starting.
        while not offset and not all(f" {name} " in self._ready_line for name in SERVICES):
            self.stop()
            self._start(free_offset(), options)

    @property
    def _ready_line(self):
        return next((line for line in self.log.splitlines() if line.startswith("ready")), "")

    def _start(self, offset, options):
        self.offset = offset
        self.log = ""
        self.process = subprocess.Popen(
            [
                *ARENA,
                "serve",
                "--port-offset",
                str(self.offset),
                "--data-dir",
                str(self.folder / "data"),
                *options,
            ],
            cwd=self.folder,
            env={**os.environ, "ARENA_SECRET": SECRET},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()
        eventually(lambda: self._ready_line or not self._reader.is_alive(), 90)
        assert self._ready_line, self.log

    def _read_log(self):
        for line in self.process.stdout:
            self.log += line

    def logged(self, text):
        return eventually(lambda: text in self.log)

    def tcp(self, port, **options):
        return self._keep(Lines(port + self.offset, **options))

    def websocket(self, port, path="/", **options):
        return self._keep(Socket(port + self.offset, path, **options))

    def screen(self, **hello):
        return self._keep(Screen(8080 + self.offset, **hello))

    def organiser(self):
        return self.screen(secret=SECRET)

    def http(self, port, method, path, body=None, headers=None, source=None):
        """(status, body). A body other than bytes is sent as JSON."""
        connection = http.client.HTTPConnection(
            "127.0.0.1", port + self.offset, PATIENCE, source and (source, 0)
        )
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request(method, path, data, headers or {})
        response = connection.getresponse()
        reply = response.status, response.read()
        connection.close()
        return reply

    def _keep(self, client):
        self._clients.append(client)
        return client

    def stop(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdout.close()
        for client in self._clients:
            client.close()


def serving(folder, *options):
    """The body of a fixture whose tests share one host."""
    host = Host(folder, *options)
    yield host
    host.stop()
    assert "Traceback" not in host.log
