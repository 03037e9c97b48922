"""A Lander bot. Improve `fly`.

By hand: python bot.py [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/lander.md.
"""

import base64
import json
import math
import os
import socket
import sys
from contextlib import suppress

LEGS = 8  # from the lander's centre to its feet
CRUISE = 3.5
BRAKING = 0.003
MAX_LEAN = 0.6


def fly(me, level):
    """The controls for the next tick. y points up, and a positive angle leans left.

    Ideas: fly faster and brake later, save fuel, and land within 10 of the flag for the bonus.
    """
    x, y, flag = me["position"]["x"], me["position"]["y"], level["flagPosition"]
    gap = flag["x"] - x
    wanted_vx = math.copysign(min(CRUISE, math.sqrt(2 * BRAKING * abs(gap)), abs(gap) / 100), gap)
    lean = max(-MAX_LEAN, min(MAX_LEAN, 2 * (me["velocity"]["x"] - wanted_vx)))
    spin = (lean - me["angle"]) / 15 - me["rotationSpeed"]

    # Stay over the hills on the way, and sink once we are over the flag.
    left, right = sorted((x, flag["x"]))
    hills = [point["y"] for point in level["terrain"] if left <= point["x"] <= right]
    clearance = min(80, max(0, abs(gap) + 30 * abs(me["velocity"]["x"]) - 10))
    height = y - LEGS - max([flag["y"], *hills]) - clearance
    wanted_vy = max(-2, min(1.5, -height / 60)) if clearance or height > 10 else -0.15
    return {
        "engine": "full" if me["velocity"]["y"] < wanted_vy else "off",
        "rotation": "ccw" if spin > 0.0012 else "cw" if spin < -0.0012 else "off",
    }


def play(link, name):
    link.send({"player": name})
    for message in link:
        if "terrain" in message:
            level, settling = message, False
        elif "tick" in message:
            if message["tick"] % 8 == 0:  # shown on the screen until the next drawing
                ends = message["position"], level["flagPosition"]
                link.send({"draw": [{"line": [end[axis] for end in ends for axis in "xy"]}]})
            # A landing counts only with both controls off.
            settling |= message["touchdown"] and math.hypot(*message["velocity"].values()) < 0.3
            controls = {"engine": "off", "rotation": "off"} if settling else fly(message, level)
            finished = message["landed"] or message["crashed"] or message["fuel"] <= 0
            link.send({"commands": [] if finished else [controls]})  # lockstep waits for this


class WebSocket:
    """Just enough of a client to exchange JSON with Arena. Nothing here needs changing."""

    def __init__(self, link, host):
        self.link, self.reader = link, link.makefile("rb")
        link.sendall(
            f"GET / HTTP/1.1\r\nHost: {host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n"
            "\r\n".encode()
        )
        while self.reader.readline().strip():
            pass

    def send(self, message):
        data, mask = json.dumps(message).encode(), os.urandom(4)
        size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xff" + len(data).to_bytes(8, "big")
        self.link.sendall(b"\x81" + size + mask + bytes(byte ^ mask[n % 4] for n, byte in enumerate(data)))

    def __iter__(self):
        while len(head := self.reader.read(2)) == 2:
            kind, size = head[0] & 0x0F, head[1]
            if size >= 126:
                size = int.from_bytes(self.reader.read(2 if size == 126 else 8), "big")
            data = self.reader.read(size)
            if kind == 1:  # text
                yield json.loads(data)
            elif kind == 8:  # the host closes, and may say why
                sys.exit(data[2:].decode() or None)


def main(name="starter", host="127.0.0.1", port=4711):
    with socket.create_connection((host, int(port))) as link, suppress(ConnectionError):
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        play(WebSocket(link, host), name)


if __name__ == "__main__":
    main(*sys.argv[1:])
