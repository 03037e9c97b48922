"""A window or browser. It and its people outlast a dropped connection."""

import secrets
from collections.abc import Awaitable, Callable
from itertools import count
from math import inf
from typing import Any, Literal

import msgspec

from arena import link
from arena.engine.clock import Alarm, Clock, Timer
from arena.engine.pad import Button
from arena.host.channel import Channel
from arena.host.game_host import GameHost
from arena.host.net.connection import Connection
from arena.host.screens.playback import Playback
from arena.link.showing import Guest

Topic = Literal["overview", "tournament", "party"]
TOPICS: tuple[Topic, ...] = ("overview", "tournament", "party")

_ids = count(1)
_HELD_SECONDS = 3 * link.HOLD_REPEAT_SECONDS  # without a word from the screen


class Screen:
    def __init__(self, address: str, device: str, clock: Clock) -> None:
        self.id, self.ticket, self.address = next(_ids), secrets.token_urlsafe(16), address
        self.device = device or self.ticket
        self.role: link.Role = "watcher"
        self.connection: Connection | None = None
        self.expiry: Timer | None = None
        self.people: dict[int, tuple[GameHost, Guest]] = {}  # by slot
        self.home = ""  # as in `Welcome`
        self.parted_at = -inf
        self.stale = set(TOPICS)
        self.told: dict[Topic, bytes] = {}  # the latest of each
        self.inspecting = Alarm(clock)
        self._now, self._letting_go = clock.now, Alarm(clock)
        self.wanted_replay: link.league.OpenReplay | None = None  # a long one can still be loading
        self.playback: Playback | None = None
        self._channels: list[Channel] = []

    def connect(self, connection: Connection | None) -> None:
        self.watch([])
        self.inspecting.cancel()
        self.play_back(None)
        self.connection, self.stale, self.told = connection, set(TOPICS), {}
        for host, person in self.people.values():
            person.present = connection is not None
            person.hold(frozenset())
            host.lobby_changed()

    def tell(self, message: link.ToScreen) -> None:
        if self.connection:
            self.connection.send(msgspec.json.encode(message))

    def send_away(self, reason: str, *, ending: bool = False) -> None:
        self.tell(link.Goodbye(reason, ending))
        if self.connection:
            self.connection.close("", 1000)

    def watch(self, channels: list[Channel], detail: link.Detail = "full") -> None:
        if self.connection:
            for channel in self._channels:
                channel.remove(self.connection)
            for channel in channels:
                channel.add(self.connection, detail, self.id)
        self._channels = channels

    def play_back(self, playback: Playback | None) -> None:
        if self.playback:
            self.playback.close()
        self.playback, self.wanted_replay = playback, None

    def person(self, slot: int) -> Guest | None:
        return self.people[slot][1] if slot in self.people else None

    def device_at(self, slot: int) -> str:
        """How the roster knows a guest."""
        return f"{self.device}/{slot}"

    def take_people_of(self, other: "Screen") -> None:
        for slot in other.people.keys() - self.people.keys():
            host, person = self.people[slot] = other.people.pop(slot)
            person.screen, person.present = self.id, True
            host.lobby_changed()

    def hold(self, slot: int, buttons: frozenset[Button]) -> None:
        if slot in self.people:
            self.people[slot][1].hold(buttons)
            self._letting_go.set(self._now() + _HELD_SECONDS, self._let_go)

    def seat(self, host: GameHost, person: Guest) -> None:
        """In place of whoever was at that slot."""
        self.stand(person.slot)
        self.people[person.slot], host.players[person] = (host, person), None

    def _let_go(self) -> None:
        for _, person in self.people.values():
            person.hold(frozenset())

    def stand(self, slot: int) -> None:
        if slot in self.people:
            host, person = self.people.pop(slot)
            host.left(person)


# What each message makes the host do. Any part of it that takes time is returned, to be awaited.
Handlers = dict[type[link.Message], Callable[[Screen, Any], Awaitable[None] | None]]
