"""One connection to the link: who it is, and whether it may send what it does."""

from collections.abc import Awaitable

import msgspec

from arena import link
from arena.engine.errors import Refusal
from arena.engine.wire import Malformed, read_json
from arena.host.net.connection import Connection
from arena.host.screens.access import Access
from arena.host.screens.screen import Handlers, Screen
from arena.host.screens.screens import Screens
from arena.host.waiting import Changes, Tasks

_decoder: msgspec.json.Decoder[link.ToHost] = msgspec.json.Decoder(link.ToHost)


class ScreenSession:
    def __init__(
        self,
        connection: Connection,
        home: str,
        screens: Screens,
        access: Access,
        handlers: Handlers,
        tasks: Tasks,
        changes: Changes,
    ) -> None:
        self._connection, self._home, self._screens, self._access = connection, home, screens, access
        self._handlers, self._tasks, self._changes = handlers, tasks, changes
        self._screen: Screen | None = None

    def received(self, data: bytes) -> None:
        try:
            message = read_json(_decoder, data)
            self._greet(message) if isinstance(message, link.Hello) else self._obey(message)
        except (Malformed, Refusal) as error:
            self._tell(link.Notice(str(error)))

    def closed(self) -> None:
        if self._screen and self._screen.connection is self._connection:
            self._screens.part(self._screen)

    def _tell(self, message: link.ToScreen) -> None:
        self._connection.send(msgspec.json.encode(message))

    def _greet(self, hello: link.Hello) -> None:
        if hello.version != link.VERSION:
            self._tell(link.Goodbye("The host runs another version of Arena. Use the same one on both PCs."))
            self._connection.close("", 1000)
            return
        self._connection.allow_silence()
        screen = self._screen = self._screen or self._screens.admit(self._connection, hello)
        try:
            if screen.role == "watcher":
                screen.role = self._access.role(hello, screen.address)
        finally:
            screen.home = self._home
            self._screens.changes.notify()  # first, as a party may know the device
            self._screens.welcome(screen)

    def _obey(self, message: link.Message) -> None:
        if self._screen is None:
            raise Refusal("The first message must be Hello.")
        if isinstance(message, link.Order) and self._screen.role != "organiser":
            raise Refusal("Only the host can do that.")
        if self._screen.role == "watcher" and not isinstance(message, link.Watch):
            raise Refusal("Enter the join code to take a seat.")
        if rest := self._handlers[type(message)](self._screen, message):
            self._tasks.spawn(self._finish(rest))
        if isinstance(message, link.Order):
            self._changes.notify()

    async def _finish(self, rest: Awaitable[None]) -> None:
        try:
            await rest
        except Refusal as refusal:
            self._tell(link.Notice(str(refusal)))
