"""Who may connect, how many, and for how long without a word."""

from collections import Counter, deque

from arena.engine.clock import Allowance, Clock, Timer
from arena.engine.errors import Refusal
from arena.host.net.addresses import is_loopback
from arena.host.net.contact import KnownContact
from arena.host.net.slow_queue import SlowQueue
from arena.host.waiting import Changes

MAX_CONNECTIONS = 2000
MAX_CONNECTIONS_AN_ADDRESS = 600
SILENCE_SECONDS = 120
_DEPARTED_KEPT = 20


class Connections:
    def __init__(self, clock: Clock) -> None:
        self.emptied = Changes()
        self._clock = clock
        self.open: set[KnownContact] = set()
        self.farewells = Allowance(
            clock, rate=5, burst=200
        )  # in the log, which a reconnecting client would fill
        self.slow_queue = SlowQueue(clock)
        self.departed: deque[KnownContact] = deque(maxlen=_DEPARTED_KEPT)  # bots, for the inspector
        self._counts: Counter[str] = Counter()
        self._banned: set[str] = set()
        self._silences: dict[KnownContact, Timer] = {}

    def add(self, connection: KnownContact) -> None:
        address = connection.address
        if address in self._banned:
            raise Refusal("the organiser has banned this address")
        if self._counts[address] >= MAX_CONNECTIONS_AN_ADDRESS:
            raise Refusal(f"one address may have at most {MAX_CONNECTIONS_AN_ADDRESS} connections")
        if len(self.open) >= MAX_CONNECTIONS and not is_loopback(address):
            raise Refusal(f"the host takes at most {MAX_CONNECTIONS} connections")
        self.open.add(connection)
        self._counts[address] += 1
        self._time_silence(connection, SILENCE_SECONDS)

    def allow_silence(self, connection: KnownContact) -> None:
        if timer := self._silences.pop(connection, None):
            timer.cancel()

    def remove(self, connection: KnownContact) -> None:
        self.allow_silence(connection)
        if connection.is_bot:
            self.departed.append(connection)
        if connection in self.open:
            self.open.remove(connection)
            self._counts[connection.address] -= 1
            if not self._counts[connection.address]:
                del self._counts[connection.address]
            if not self.open:
                self.emptied.notify()

    def ban(self, address: str) -> None:
        self._banned.add(address)
        for connection in [each for each in self.open if each.address == address]:
            connection.close("the organiser has banned this address")

    def shut_out_lan(self) -> None:
        for connection in [each for each in self.open if not is_loopback(each.address)]:
            connection.close("the host has been closed to the LAN")

    def _time_silence(self, connection: KnownContact, seconds: float) -> None:
        self._silences[connection] = self._clock.later(seconds, self._end_silence, connection)

    def _end_silence(self, connection: KnownContact) -> None:
        if connection.bot or connection.launch:  # a launched one may be at a breakpoint
            return
        left = connection.heard_at + SILENCE_SECONDS - self._clock.now() if connection.heard_at else 0
        if left > 0:
            self._time_silence(connection, left)
        else:
            # A browser keeps spare connections, and their end is no news.
            why = f"it said nothing for {SILENCE_SECONDS} s, and has not joined"
            connection.close(why if connection.is_bot else "")
