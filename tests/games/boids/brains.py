"""A brain server on loopback, of the plainest kind: one connection at a time, kept alive."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.support.host import PATIENCE, eventually

REGISTER, VIEWER = 2643, 3435


def steer_all(heading, speed):
    return lambda request: {name: {"heading": heading, "speed": speed} for name in request["boids"]}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.sockets.append(self.connection)
        with suppress(OSError):
            super().handle()

    def do_HEAD(self):
        self.server.calls.append(("HEAD", self.path, None))
        self._reply(self.server.heartbeat_status)

    def do_POST(self):
        brain = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        brain.calls.append(("POST", self.path, self.headers["Content-Type"]))
        brain.requests.append(request)
        brain.awake.wait(PATIENCE)
        reply = brain.think(request)
        self._reply(200, reply if isinstance(reply, bytes) else json.dumps(reply).encode())

    def _reply(self, status, body=b""):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class BrainServer(HTTPServer):
    def __init__(self, think=lambda request: {}, address="127.0.0.1", heartbeat_status=204):
        super().__init__((address, 0), _Handler, bind_and_activate=False)
        self.socket.bind((address, 0))  # HTTPServer's own binding looks the address up in DNS
        self.server_activate()
        self.address, self.port = self.socket.getsockname()
        self.think, self.heartbeat_status = think, heartbeat_status
        self.calls, self.requests, self.sockets = [], [], []
        self.awake = threading.Event()
        self.awake.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def register(self, host, name, **extra):
        body = {"name": name, "ip_address": self.address, "port": self.port, **extra}
        return host.http(REGISTER, "POST", "/register", body, source=self.address)

    def next_request(self, wanted=lambda request: True):
        seen = len(self.requests)
        return eventually(lambda: next(filter(wanted, self.requests[seen:]), None))

    def stop(self):
        self.awake.set()
        for connection in self.sockets:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.shutdown()
        self.server_close()
