"""The ports of one service, which listen all together or not at all."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable, Mapping, Sequence

_BACKLOG = 512
_NO_IPV6 = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)
_RETRY_SECONDS = 0.01

Factory = Callable[[], asyncio.BaseProtocol]


class ListeningSocket:
    """One listening socket. On Windows, asyncio's own server closes for good if a client resets too soon."""

    def __init__(self, factory: Factory, address: str, port: int = 0) -> None:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        self._socket = socket.create_server((address, port), family=family, backlog=_BACKLOG)
        self._socket.setblocking(False)
        self.port: int = self._socket.getsockname()[1]
        self._accepting = asyncio.create_task(self._accept(factory))
        self._accepting.add_done_callback(lambda _: self._socket.close())

    async def close(self) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])

    async def _accept(self, factory: Factory) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                client, _ = await loop.sock_accept(self._socket)
                await loop.connect_accepted_socket(factory, client)
            except OSError:
                await asyncio.sleep(_RETRY_SECONDS)


class Listener:
    def __init__(self, service: str, factories: Mapping[int, Factory]) -> None:
        self.service = service
        self.ports = list(factories)
        self.problem = ""
        self._factories = factories
        self._sockets: list[ListeningSocket] = []

    async def listen(self, addresses: Sequence[str]) -> None:
        """Listen on these instead of any earlier ones. Clients that are connected stay so."""
        await self.close()
        self.problem = ""
        for port in self._factories:
            try:
                self._listen_on(port, addresses)
            except OSError as error:
                await self.close()
                is_taken = error.errno == errno.EADDRINUSE
                cause = "is in use" if is_taken else f"cannot be used ({error.strerror})"
                self.problem = (
                    f"{self.service} is off, because port {port} {cause}. Close any program that has it "
                    "and start Arena again, or move every port with --port-offset."
                )
                return

    async def close(self) -> None:
        sockets, self._sockets = self._sockets, []
        await asyncio.gather(*(each.close() for each in sockets))

    def _listen_on(self, port: int, addresses: Sequence[str]) -> None:
        if sys.platform == "win32":
            # Windows lets one program have a port on loopback while another has it on every address.
            for address in ("127.0.0.1", "0.0.0.0"):
                with socket.socket() as probe:
                    probe.bind((address, port))
        for address in addresses:
            try:
                self._sockets.append(ListeningSocket(self._factories[port], address, port))
            except OSError as error:
                if ":" not in address or error.errno not in _NO_IPV6:
                    raise
