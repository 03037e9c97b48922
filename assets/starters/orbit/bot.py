"""An Orbit bot. Improve `decide`.

By hand: python bot.py [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/orbit.md.
"""

import json
import math
import socket
import sys
from contextlib import suppress

MISSILE_SPEED = 0.05
LEAD = 0.7  # how much of a rival's present motion to allow for, since its path curves
RANGE = 1.2
RESERVE = 100  # energy that we never spend


def decide(state, drawing):
    """ACCELERATE, LEFT, RIGHT, MISSILE, SEEKING, MINE or PASS. What is added to `drawing` is shown.

    Ideas: keep clear of the sun at 0, 0; dodge state["missiles"]; allow for gravity in a shot.
    """
    you = state["you"]
    if not state["others"] or you["energy"] < RESERVE:
        return "PASS"
    rival = min(state["others"], key=lambda other: distance(you, other))
    ticks = LEAD * distance(you, rival) / MISSILE_SPEED
    x, y = rival["x"] + rival["velocityX"] * ticks, rival["y"] + rival["velocityY"] * ticks
    drawing.append({"circle": [x, y, 0.03]})

    bearing = math.degrees(math.atan2(y - you["y"], x - you["x"]))
    turn = (bearing - you["rotation"] + 180) % 360 - 180
    if abs(turn) > 8:
        return "RIGHT" if turn > 0 else "LEFT"
    return "MISSILE" if distance(you, rival) < RANGE else "PASS"


def distance(one, other):
    return math.hypot(one["x"] - other["x"], one["y"] - other["y"])


def play(link, name):
    link.sendall(f"NAME {name}\n".encode())
    for line in link.makefile(encoding="utf-8"):
        message = json.loads(line)
        if message["messagetype"] == "stateupdate":  # lockstep waits for one move for each of these
            drawing = []
            move = decide(message["gamestate"], drawing)
            link.sendall(f"{json.dumps({'draw': drawing})}\n{move}\n".encode())


def main(name="starter", host="127.0.0.1", port=54321):
    with socket.create_connection((host, int(port))) as link, suppress(ConnectionError):
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        play(link, name)


if __name__ == "__main__":
    main(*sys.argv[1:])
