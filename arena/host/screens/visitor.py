"""A screen's identity and its people, which outlast a dropped connection."""

from __future__ import annotations

import asyncio
import secrets
from itertools import count
from typing import TYPE_CHECKING

from arena.engine.errors import Refusal
from arena.engine.text import printable, unused_name
from arena.host.showing import Guest
from arena.host.venue import GameVenue
from arena.link import Role

if TYPE_CHECKING:
    from arena.host.screens.screen import Screen

_ids = count(1)


class Visitor:
    def __init__(self, address: str) -> None:
        self.id = next(_ids)
        self.ticket = secrets.token_urlsafe(16)
        self.address = address
        self.role: Role = "watcher"
        self.screen: Screen | None = None
        self.expiry: asyncio.TimerHandle | None = None
        self.people: dict[int, tuple[GameVenue, Guest]] = {}

    def sit(self, venue: GameVenue, slot: int, wanted_name: str, *, past_lock: bool = False) -> Guest:
        place, person = self.people.get(slot, (None, None))
        others = [player for player in venue.lobby.everyone if player is not person]
        name = unused_name(printable(wanted_name) or f"Player {slot + 1}", others)
        if person and place is venue and (person.match or person in venue.lobby.everyone):
            person.name = name
            venue.renamed()
            return person
        person = Guest(name, self.id, slot, self.address)
        if (past_lock or self.role == "organiser") and venue.lobby.locked:
            venue.lobby.admit([person])
        else:
            venue.lobby.add(person)
        self.stand(slot)
        self.people[slot] = venue, person
        return person

    def stand(self, slot: int) -> None:
        if slot in self.people:
            venue, person = self.people.pop(slot)
            venue.leave(person)

    def set_present(self, present: bool) -> None:
        for venue, person in self.people.values():
            person.present = present
            person.hold(frozenset())
            venue.renamed()

    def require(self, *roles: Role) -> None:
        if self.role not in roles:
            raise Refusal(
                "Enter the join code to take a seat." if "guest" in roles else "Only the host can do that."
            )
