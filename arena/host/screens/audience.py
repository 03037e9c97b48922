"""All the screens that are connected, and keeping them up to date."""

from __future__ import annotations

import asyncio
import logging
from functools import cache, cached_property
from time import perf_counter
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from arena import link
from arena.host.clock import Allowance
from arena.host.screens.big_screen import BigScreen
from arena.host.screens.keys import Keys
from arena.host.screens.overview import overview
from arena.host.screens.screen import Screen
from arena.host.screens.visitor import Visitor
from arena.league.plan import Entrant, Source
from arena.link.league import Tournament
from arena.link.wording import worded_tournament

if TYPE_CHECKING:
    from arena.host.host import Host

SEAT_KEPT_SECONDS = 120
_MAX_ABSENT_AN_ADDRESS = 4
_OVERVIEWS_A_SECOND = 10
_CHEAP_SECONDS = 0.001  # a crowded host's overviews take longer than this, and come less often


class Audience(logging.Handler):
    """As a log handler, it passes the log on to the organiser."""

    def __init__(self, host: Host, secret: str) -> None:
        super().__init__(logging.WARNING)
        self.keys = Keys(secret)
        self._host = host
        self._visitors: dict[str, Visitor] = {}
        self._loop = asyncio.get_running_loop()
        self._overviews = Allowance(_OVERVIEWS_A_SECOND, burst=3)
        # Apart, so that a noisy bot cannot crowd out an error.
        self._notices = {is_error: Allowance(rate=1, burst=4) for is_error in (False, True)}
        self._update_is_due = False
        self.now, self.later = self._loop.time, self._loop.call_later

    @cached_property
    def big_screen(self) -> BigScreen:
        return BigScreen(self._host.venues, self, self.changed)

    @property
    def organisers(self) -> list[Screen]:
        return [each.screen for each in self._visitors.values() if each.screen and each.role == "organiser"]

    def admit(self, screen: Screen, ticket: str) -> Visitor:
        address = screen.connection.address
        visitor = self._visitors.get(ticket)
        if visitor is None or visitor.address != address:
            visitor = Visitor(address)
            self._visitors[visitor.ticket] = visitor
        if visitor.screen:
            visitor.screen.send_away("This seat is now played from another window.")
        if visitor.expiry:
            visitor.expiry.cancel()
        visitor.screen = screen
        visitor.set_present(True)
        return visitor

    def part(self, screen: Screen) -> None:
        visitor = screen.visitor
        if visitor and visitor.screen is screen:
            visitor.screen = None
            visitor.set_present(False)
            patience = 0 if visitor.role == "watcher" else SEAT_KEPT_SECONDS
            visitor.expiry = self._loop.call_later(patience, self._forget, visitor)
            absent = [
                each
                for each in self._visitors.values()
                if not each.screen and each.address == visitor.address
            ]
            for ghost in [each for each in absent if each.people][:-_MAX_ABSENT_AN_ADDRESS]:
                self._forget(ghost)

    def send_away(self, reason: str, address: str = "") -> None:
        """The screens at one address, or all of them."""
        for visitor in list(self._visitors.values()):
            if address in ("", visitor.address):
                if visitor.screen:
                    visitor.screen.send_away(reason)
                self._forget(visitor)

    def changed(self) -> None:
        for visitor in self._visitors.values():
            if visitor.screen:
                visitor.screen.overview_is_stale = True
        self.catch_up()

    def tournament_changed(self) -> None:
        for visitor in self._visitors.values():
            if visitor.screen:
                visitor.screen.tournament_is_stale = True
        self.changed()

    def catch_up(self) -> None:
        if self._visitors and not self._update_is_due:
            self._update_is_due = True
            self._loop.call_later(self._overviews.wait, self._update)

    def emit(self, record: logging.LogRecord) -> None:
        if self._notices[record.levelno >= logging.ERROR].take():
            text = getattr(record, "problem", None) or record.getMessage()  # without a launched bot's port
            self._loop.call_soon_threadsafe(self._notify, msgspec.json.encode(link.Notice(text)))

    def _notify(self, notice: bytes) -> None:
        for screen in self.organisers:
            if not screen.connection.behind:
                screen.connection.send(notice)

    def _update(self) -> None:
        self._update_is_due = False
        began = perf_counter()
        self._host.refresh_showcases()
        director = self._host.director
        encoded = cache(lambda private: msgspec.json.encode(overview(self._host, private=private)))
        tournament = cache(lambda: msgspec.json.encode(_public(director.news) if director else Tournament()))
        for visitor in self._visitors.values():
            screen = visitor.screen
            if screen and screen.connection.behind:
                self.catch_up()
            elif screen:
                if screen.overview_is_stale:
                    screen.connection.send(encoded(visitor.role == "organiser"))
                if screen.tournament_is_stale:
                    screen.connection.send(tournament())
                screen.overview_is_stale = screen.tournament_is_stale = False
        self._overviews.spend(min(_OVERVIEWS_A_SECOND, max(1, (perf_counter() - began) / _CHEAP_SECONDS)))

    def _forget(self, visitor: Visitor) -> None:
        self._visitors.pop(visitor.ticket, None)
        for slot in list(visitor.people):
            visitor.stand(slot)


def _public(news: Tournament) -> Tournament:
    """Without the seed, the entrants' addresses, or the paths of the organiser's folders and levels."""
    assert news.plan
    entrants = [
        Entrant(entrant.name, {game: Source(source.kind) for game, source in entrant.sources.items()})
        for entrant in news.plan.entrants
    ]
    levels = dict.fromkeys(news.plan.levels, "")
    return replace(
        worded_tournament(news),
        plan=replace(news.plan, seed="secret", entrants=entrants, settings=(), levels=levels),
    )
