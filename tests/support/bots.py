"""The smallest bots that play each game's own protocol: `python -m tests.support.bots GAME PORT_OFFSET`.

Each prints OBEYED once the game's states show the effect of its own command. It prints RIVAL once they show
that a rival holds up (Pong, Lander) or the first action button (Bomber, Orbit). A Boids brain is not shown a
person's lure, so it prints RIVAL once it sees a rival's flock.
"""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from websockets.exceptions import ConnectionClosed

from tests.support.host import ROOT, Lines, Socket, eventually

NAME = "socket-bot"
OBEYED = "obeyed"
RIVAL = "rival"


@cache
def say(word):
    print(word, flush=True)


def patient_lines(port):
    host = Lines(port)
    host.socket.settimeout(None)
    return host


def pong(offset):
    host = patient_lines(9090 + offset)
    host.send({"msgType": "join", "data": NAME})
    while True:
        message = host.json()
        if message["msgType"] == "gameStarted":
            host.send({"msgType": "changeDir", "data": 1.0})
            first = None
        elif message["msgType"] == "gameIsOn":
            state = message["data"]
            first = first or state
            if state["left"]["y"] > first["left"]["y"] + 10:
                say(OBEYED)
            if state["right"]["y"] < first["right"]["y"] - 10:
                say(RIVAL)


def bomber(offset):
    host = patient_lines(6969 + offset)
    host.send(f"join {NAME}")
    while True:
        match host.line().split():
            case ["joined", number]:
                me, dropped = number, False
            case ["p", *_] if not dropped:
                host.send("drop")
                dropped = True
            case ["drop", _, _, owner]:
                say(OBEYED if owner == me else RIVAL)


def orbit(offset):
    host = patient_lines(54321 + offset)
    host.send(f"NAME {NAME}")
    while True:
        if state := host.json().get("gamestate"):
            owners = {missile["owner"] for missile in state["missiles"]}
            for owner in owners:
                say(OBEYED if owner == state["you"]["id"] else RIVAL)
            host.send("PASS" if state["you"]["id"] in owners else "MISSILE")


class Brain(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_HEAD(self):
        self.send_response(204)
        self.end_headers()

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if all(abs(boid["heading"] - 1) < 0.1 for boid in request["boids"].values()):
            say(OBEYED)
        if request.get("rivals"):
            say(RIVAL)
        reply = json.dumps({name: {"heading": 1, "speed": 0.005} for name in request["boids"]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


def boids(offset):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Brain)
    team = json.dumps({"name": NAME, "ip_address": "127.0.0.1", "port": server.server_port})
    host = HTTPConnection("127.0.0.1", 2643 + offset)
    host.request("POST", "/register", team, {"Content-Type": "application/json"})
    assert host.getresponse().status == 204
    server.serve_forever()


def lander(offset):
    host = Socket(4711 + offset)
    host.send({"player": NAME})
    threading.Thread(target=view_landers, args=(offset,), daemon=True).start()
    for text in host.socket:
        message = json.loads(text)
        if "terrain" in message:
            host.send({"commands": [{"engine": "half"}]})
        elif message.get("engine") == "half":
            say(OBEYED)


def view_landers(offset):
    host = Socket(4711 + offset)
    host.send({"viewer": True})
    with suppress(ConnectionClosed):
        for text in host.socket:
            landers = json.loads(text).get("landers", [])
            if any(each["player"] != NAME and each["engine"] == "full" for each in landers):
                say(RIVAL)


BOTS = {bot.__name__: bot for bot in (pong, bomber, orbit, boids, lander)}


def answer_with(client, name, move):
    """Makes an Orbit client a bot that answers every state with this move, until it or the host is closed."""

    def play():
        with suppress(EOFError, OSError, ValueError):
            while True:
                if "stateupdate" in client.line():
                    client.send(move)

    client.send(f"NAME {name}")
    threading.Thread(target=play, daemon=True).start()


class BotProcess:
    """One of these bots, in a process of its own. A context manager."""

    def __init__(self, game, offset):
        command = [sys.executable, "-m", "tests.support.bots", game, str(offset)]
        self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        self.said = set()
        self._reader = threading.Thread(target=lambda: self.said.update(map(str.strip, self.process.stdout)))
        self._reader.start()

    def wait_for(self, word):
        eventually(lambda: word in self.said)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdout.close()


if __name__ == "__main__":
    with suppress(EOFError, ConnectionResetError, ConnectionClosed):
        BOTS[sys.argv[1]](int(sys.argv[2]))
