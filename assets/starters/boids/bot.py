"""A Boids brain. Improve `steer`.

By hand: python bot.py [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/boids.md.
"""

import json
import math
import socket
import sys
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler

TOP_SPEED = 0.01
HOVER_SPEED = 0.002
PATIENCE_SECONDS = 5  # the host calls at least every 2


def steer(boid, world):
    """Where one boid should head, in radians, and how fast. The world is 1 by 1, and its edges wrap.

    Ideas: a patch feeds only its `mouths`, so share the flock out; beat world["rivals"] to the big ones.
    """
    if not world.get("food"):  # the sandbox has none, and Nestball has a ball to push
        dx, dy = way(boid, world.get("ball", {"x": 0.5, "y": 0.5}))
        return {"heading": math.atan2(dy, dx), "speed": TOP_SPEED}
    patch = min(world["food"], key=lambda patch: math.hypot(*way(boid, patch)))
    dx, dy = way(boid, patch)
    eating = math.hypot(dx, dy) < patch["radius"]
    return {"heading": math.atan2(dy, dx), "speed": HOVER_SPEED if eating else TOP_SPEED}


def way(start, goal):
    """The shortest, which may cross an edge."""
    return (goal["x"] - start["x"] + 0.5) % 1 - 0.5, (goal["y"] - start["y"] + 0.5) % 1 - 0.5


def think(world):
    reply = {nickname: steer(boid, world) for nickname, boid in world["boids"].items()}
    # Shown on the screen.
    reply["draw"] = [{"circle": [patch["x"], patch["y"], 0.01]} for patch in world.get("food", [])]
    return reply


class Brain(BaseHTTPRequestHandler):
    """In this game the bot is the server: the host posts each state to it."""

    protocol_version = "HTTP/1.1"  # keeps the connection alive
    disable_nagle_algorithm = True

    def do_POST(self):
        world = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.reply(json.dumps(think(world)).encode())

    def do_HEAD(self):  # the heartbeat
        self.reply(b"")

    def reply(self, body):
        self.send_response_only(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def main(name="starter", host="127.0.0.1", port=2643):
    arena = HTTPConnection(host, int(port))
    arena.connect()
    # Any free port, at the address that the host sees us at.
    server = socket.create_server((arena.sock.getsockname()[0], 0), family=arena.sock.family)
    address, own_port = server.getsockname()[:2]
    arena.request("POST", "/register", json.dumps({"name": name, "ip_address": address, "port": own_port}))
    if (response := arena.getresponse()).status >= 400:
        sys.exit(response.read().decode())
    arena.close()

    server.settimeout(PATIENCE_SECONDS)
    with suppress(TimeoutError):  # the host has gone
        while True:
            link, caller = server.accept()
            with link, suppress(ConnectionError):
                Brain(link, caller, server)


if __name__ == "__main__":
    main(*sys.argv[1:])
