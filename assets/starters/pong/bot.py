"""A Pong bot. Improve `aim`.

By hand: python bot.py [NAME [HOST [PORT]]]. The rules and messages are in Arena's docs/games/pong.md.
"""

import json
import socket
import sys
from contextlib import suppress

STRIDE = 12  # how far the paddle can go between two of our commands


def aim(state, before):
    """The y at which to put the middle of our paddle, which is always the left one. y grows downwards.

    Ideas: dodge missiles, return the ball with the paddle's edge, wait where the next ball must come.
    """
    conf, ball, earlier = state["conf"], state["ball"]["pos"], before["ball"]["pos"]
    dx, dy = ball["x"] - earlier["x"], ball["y"] - earlier["y"]
    if dx >= 0:
        return conf["maxHeight"] / 2
    # Follow the ball's line to our paddle, then fold it at the walls.
    radius = conf["ballRadius"]
    y = ball["y"] + dy / dx * (conf["paddleWidth"] + radius - ball["x"])
    room = conf["maxHeight"] - 2 * radius
    return radius + room - abs((y - radius) % (2 * room) - room)


def steer(state, target):
    """From -1, full speed up, to 1. It stays clear of the walls, which would turn the paddle round."""
    half = state["conf"]["paddleHeight"] / 2
    target = max(half + 2, min(state["conf"]["maxHeight"] - half - 2, target))
    return max(-1, min(1, round((target - state["left"]["y"] - half) / STRIDE, 1)))


def play(link, name):
    def send(*messages):
        link.sendall("".join(json.dumps(message) + "\n" for message in messages).encode())

    send({"msgType": "join", "data": name})
    for line in link.makefile(encoding="utf-8"):
        message = json.loads(line)
        if message["msgType"] == "gameStarted":
            before, states, missiles, direction = None, 0, 0, 0
        elif message["msgType"] == "missileReady":
            missiles += 1
        elif message["msgType"] == "gameIsOn":
            state = message["data"]
            target = aim(state, before or state)
            before, states = state, states + 1
            replies = [{"draw": [{"circle": [20, target, 8]}]}]  # shown on the screen
            # Lockstep wants an answer to every state, but the limit of 10 messages a second
            # allows a command only for every second one. `pass` is an answer that costs nothing.
            answer = {"msgType": "pass"}
            if states % 2 and steer(state, target) != direction:
                direction = steer(state, target)
                answer = {"msgType": "changeDir", "data": direction}
            elif missiles and abs(state["left"]["y"] - state["right"]["y"]) < 20:
                missiles -= 1
                replies.append({"msgType": "launchMissile"})
            send(*replies, answer)


def main(name="starter", host="127.0.0.1", port=9090):
    with socket.create_connection((host, int(port))) as link, suppress(ConnectionError):
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        play(link, name)


if __name__ == "__main__":
    main(*sys.argv[1:])
