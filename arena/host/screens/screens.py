"""All the screens, and keeping them up to date."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from functools import cache

import msgspec

from arena import link
from arena.engine.clock import Allowance, Clock
from arena.host.net.connection import Connection
from arena.host.screens.screen import TOPICS, Screen, Topic
from arena.host.waiting import Changes
from arena.link.showing import Guest

SEAT_KEPT_SECONDS = 120
_MAX_ABSENT_AN_ADDRESS = 4
_OVERVIEWS_A_SECOND = 10
_CHEAP_SECONDS = 0.001  # a crowded host's overviews take longer than this, and come less often


class Screens(logging.Handler):
    """As a log handler, it passes the log on to the organiser."""

    def __init__(
        self,
        clock: Clock,
        welcome: Callable[[Screen], link.Welcome],
        news: Callable[[Topic, bool], link.ToScreen],
    ) -> None:
        """`news` is told whether it is for the organiser."""
        super().__init__(logging.WARNING)
        self.changes = Changes()  # one has come, gone or taken another role
        self._clock, self._welcome, self._news = clock, welcome, news
        self._screens: dict[str, Screen] = {}  # by ticket
        self._loop = asyncio.get_running_loop()
        self._overviews = Allowance(clock, _OVERVIEWS_A_SECOND, burst=3)
        # Apart, so that a noisy bot cannot crowd out other news.
        self._notices: dict[tuple[bool, int], Allowance] = defaultdict(
            lambda: Allowance(clock, rate=1, burst=4)
        )
        self._update_is_due = False

    @property
    def connected(self) -> list[Screen]:
        return [each for each in self._screens.values() if each.connection]

    @property
    def organisers(self) -> list[Connection]:
        return [
            each.connection for each in self._screens.values() if each.connection and each.role == "organiser"
        ]

    def admit(self, connection: Connection, hello: link.Hello) -> Screen:
        # A tab that was closed has lost its ticket, but its browser still has the device's secret.
        left = (each for each in self._screens.values() if not each.connection and each.role == "guest")
        screen = self._screens.get(hello.ticket) or next(
            (each for each in left if (each.device, each.address) == (hello.device, connection.address)), None
        )
        if screen is None or screen.address != connection.address:
            screen = Screen(connection.address, hello.device, self._clock)
            self._screens[screen.ticket] = screen
        screen.send_away("This seat is now played from another window.")
        if screen.expiry:
            screen.expiry.cancel()
        screen.connect(connection)
        return screen

    def part(self, screen: Screen) -> None:
        screen.connect(None)
        screen.parted_at = self._clock.now()
        patience = 0 if screen.role == "watcher" else SEAT_KEPT_SECONDS
        screen.expiry = self._clock.later(patience, self._forget, screen)
        absent = (each for each in self._screens.values() if not each.connection and each.people)
        for oldest in [each for each in absent if each.address == screen.address][:-_MAX_ABSENT_AN_ADDRESS]:
            self._forget(oldest)
        self.changes.notify()

    def send_away(self, reason: str, address: str = "") -> None:
        """The screens at one address, or all of them, as the host ends."""
        for screen in [each for each in self._screens.values() if address in ("", each.address)]:
            screen.send_away(reason, ending=not address)
            self._forget(screen)

    def welcome(self, screen: Screen) -> None:
        screen.tell(self._welcome(screen))
        screen.stale.add("overview")
        screen.told.pop("overview", None)
        self.catch_up()

    def make_guest(self, screen: Screen) -> None:
        if screen.role == "watcher":
            screen.role = "guest"
            self.welcome(screen)

    def stand(self, person: Guest) -> None:
        for screen in self._screens.values():
            if screen.person(person.slot) is person:
                screen.stand(person.slot)

    def changed(self, *topics: Topic) -> None:
        for screen in self._screens.values():
            screen.stale.update(topics)
        self.catch_up()

    def catch_up(self) -> None:
        if self._screens and not self._update_is_due:
            self._update_is_due = True
            self._clock.later(self._overviews.wait, self._update)

    def emit(self, record: logging.LogRecord) -> None:
        of_bot = getattr(record, "is_of_bot", False)
        if self._notices[of_bot, record.levelno].take():
            text = getattr(record, "problem", None) or record.getMessage()  # without a launched bot's port
            notice = link.Notice(text, problem=not getattr(record, "is_good_news", False), of_bot=of_bot)
            self._loop.call_soon_threadsafe(self._notify, msgspec.json.encode(notice))

    def _notify(self, notice: bytes) -> None:
        for connection in self.organisers:
            if not connection.behind:
                connection.send(notice)

    def _update(self) -> None:
        self._update_is_due, began = False, self._clock.now()
        news = cache(lambda topic, private: msgspec.json.encode(self._news(topic, private)))
        for screen in self._screens.values():
            if screen.connection and screen.connection.behind:
                self.catch_up()
            elif screen.connection:
                for topic in (each for each in TOPICS if each in screen.stale):
                    data = news(topic, topic == "overview" and screen.role == "organiser")
                    if data != screen.told.get(topic):
                        screen.told[topic] = data
                        screen.connection.send(data)
                screen.stale.clear()
        self._overviews.spend(min(_OVERVIEWS_A_SECOND, max(1, (self._clock.now() - began) / _CHEAP_SECONDS)))

    def _forget(self, screen: Screen) -> None:
        self._screens.pop(screen.ticket, None)
        for slot in list(screen.people):
            screen.stand(slot)
