"""One window's or browser's connection to the link."""

from __future__ import annotations

from time import perf_counter
from typing import TYPE_CHECKING

import msgspec

from arena import link
from arena.engine.errors import Refusal
from arena.engine.wire import Malformed, read_json
from arena.host.channel import Channel
from arena.host.clock import Alarm
from arena.host.net.connection import Connection
from arena.host.screens.inspector import inspection
from arena.host.screens.league import director_of
from arena.host.screens.orders import obey
from arena.host.screens.playback import Playback
from arena.host.screens.visitor import Visitor

if TYPE_CHECKING:
    from arena.host.host import Host

_INSPECTION_SECONDS = 0.25
_decoder: msgspec.json.Decoder[link.ToHost] = msgspec.json.Decoder(link.ToHost)


class Screen:
    def __init__(self, host: Host, connection: Connection, home: str) -> None:
        self.connection = connection
        self.visitor: Visitor | None = None
        self.overview_is_stale = self.tournament_is_stale = True
        self.playback: Playback | None = None
        self._inspecting = Alarm()
        self.host: Host = host
        self._home = home
        self._channels: list[Channel] = []

    def tell(self, message: link.ToScreen) -> None:
        self.connection.send(msgspec.json.encode(message))

    def send_away(self, reason: str) -> None:
        self.tell(link.Goodbye(reason))
        self.connection.close("", 1000)

    def inspect(self, order: link.workshop.Inspect) -> None:
        self._inspecting.cancel()
        if order.on:
            self.connection.send_state(msgspec.json.encode(inspection(self.host, order.bot)))
            self._inspecting.set(perf_counter() + _INSPECTION_SECONDS, lambda: self.inspect(order))

    def play_back(self, playback: Playback | None) -> None:
        if self.playback:
            self.playback.close()
        self.playback = playback

    def received(self, data: bytes) -> None:
        try:
            self._handle(read_json(_decoder, data))
        except (Malformed, Refusal) as error:
            self.tell(link.Notice(str(error)))

    def closed(self) -> None:
        self._watch(link.Watch())
        self._inspecting.cancel()
        self.play_back(None)
        self.host.audience.part(self)

    def _handle(self, message: link.ToHost) -> None:
        if isinstance(message, link.Hello):
            self._greet(message)
        elif self.visitor is None:
            raise Refusal("The first message must be Hello.")
        elif isinstance(message, link.Watch):
            self._watch(message)
        elif isinstance(message, link.Order):
            self.visitor.require("organiser")
            obey(self, message)
        else:
            self.visitor.require("guest", "organiser")
            self._play(self.visitor, message)

    def _greet(self, hello: link.Hello) -> None:
        host = self.host
        if hello.version != link.VERSION:
            self.send_away("The host runs another version of Arena. Use the same one on both PCs.")
            return
        host.network.gate.allow_silence(self.connection)
        visitor = self.visitor = self.visitor or host.audience.admit(self, hello.ticket)
        try:
            if visitor.role == "watcher":
                visitor.role = host.audience.keys.role(hello, self.connection.address)
        finally:
            guides = {name: venue.game.guide for name, venue in host.venues.items()}
            self.tell(
                link.Welcome(
                    visitor.id, visitor.role, visitor.ticket, guides, host.options.port_offset, self._home
                )
            )
            self.overview_is_stale = True
            host.audience.catch_up()

    def _watch(self, watch: link.Watch) -> None:
        host = self.host
        wanted = [
            host.floor.tables[number].channel for number in watch.matches if number in host.floor.tables
        ]
        wanted += [showcase.demo for name, showcase in host.showcases.items() if name in watch.demos]
        wanted += [showcase.preview for name, showcase in host.showcases.items() if name == watch.preview]
        for channel in self._channels:
            channel.watchers.discard(self.connection)
        self._channels = wanted
        for channel in wanted:
            channel.add(self.connection)
        host.refresh_showcases()

    def _play(self, visitor: Visitor, message: link.Sit | link.Stand | link.Hold | link.league.Ready) -> None:
        match message:
            case link.Sit():
                visitor.sit(self.host.venue(message.game), message.slot, message.name)
            case link.league.Ready():
                director_of(self.host).ready(visitor, message.slot, message.entrant)
            case link.Stand():
                visitor.stand(message.slot)
            case link.Hold() if message.slot in visitor.people:
                _, person = visitor.people[message.slot]
                person.hold(message.buttons)
