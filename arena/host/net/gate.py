"""Who may connect, how many, and for how long without a word."""

from __future__ import annotations

import asyncio
from collections import Counter, deque
from ipaddress import ip_address
from time import perf_counter
from typing import TYPE_CHECKING

from arena.engine.errors import Refusal
from arena.host.clock import Allowance
from arena.host.net.lane import SlowLane

if TYPE_CHECKING:
    from arena.host.net.connection import Connection

MAX_CONNECTIONS = 2000
MAX_CONNECTIONS_AN_ADDRESS = 600
SILENCE_SECONDS = 120
_DEPARTED_KEPT = 20


def is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback


class Gate:
    def __init__(self) -> None:
        self.connections: set[Connection] = set()
        self.farewells = Allowance(rate=5, burst=200)  # in the log, which a reconnecting client would fill
        self.lane = SlowLane()
        self.departed: deque[Connection] = deque(maxlen=_DEPARTED_KEPT)  # bots, for the inspector
        self._counts: Counter[str] = Counter()
        self._banned: set[str] = set()
        self._silences: dict[Connection, asyncio.TimerHandle] = {}

    def enter(self, connection: Connection) -> None:
        address = connection.address
        if address in self._banned:
            raise Refusal("the organiser has banned this address")
        if self._counts[address] >= MAX_CONNECTIONS_AN_ADDRESS:
            raise Refusal(f"one address may have at most {MAX_CONNECTIONS_AN_ADDRESS} connections")
        if len(self.connections) >= MAX_CONNECTIONS and not is_loopback(address):
            raise Refusal(f"the host takes at most {MAX_CONNECTIONS} connections")
        self.connections.add(connection)
        self._counts[address] += 1
        self._time_silence(connection, SILENCE_SECONDS)

    def allow_silence(self, connection: Connection) -> None:
        """It has come to watch. A bot that has joined needs no such leave."""
        if timer := self._silences.pop(connection, None):
            timer.cancel()

    def exit(self, connection: Connection) -> None:
        self.allow_silence(connection)
        if connection.is_bot:
            self.departed.append(connection)
        if connection in self.connections:
            self.connections.remove(connection)
            self._counts[connection.address] -= 1
            if not self._counts[connection.address]:
                del self._counts[connection.address]

    def ban(self, address: str) -> None:
        self._banned.add(address)
        for connection in [each for each in self.connections if each.address == address]:
            connection.close("the organiser has banned this address")

    def shut_out_lan(self) -> None:
        for connection in [each for each in self.connections if not is_loopback(each.address)]:
            connection.close("the host has been closed to the LAN")

    def _time_silence(self, connection: Connection, seconds: float) -> None:
        self._silences[connection] = asyncio.get_running_loop().call_later(
            seconds, self._end_silence, connection
        )

    def _end_silence(self, connection: Connection) -> None:
        if connection.bot or connection.launch:  # a launched one may be at a breakpoint
            return
        left = connection.heard_at + SILENCE_SECONDS - perf_counter() if connection.heard_at else 0
        if left > 0:
            self._time_silence(connection, left)
        else:
            # A browser keeps spare connections, and their end is no news.
            why = f"it said nothing for {SILENCE_SECONDS} s, and has not joined"
            connection.close(why if connection.is_bot else "")
