"""The ports of one service, which listen all together or not at all."""

import asyncio
import errno
import socket
from collections.abc import Callable, Mapping, Sequence

_BACKLOG = 512
_NO_IPV6 = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)

Factory = Callable[[], asyncio.Protocol]


class Listener:
    def __init__(self, service: str, factories: Mapping[int, Factory]) -> None:
        self.service = service
        self.ports = list(factories)
        self.problem = ""
        self._factories = factories
        self._servers: list[asyncio.Server] = []

    async def listen(self, addresses: Sequence[str]) -> None:
        """Listen on these instead of any earlier ones. Clients that are connected stay so."""
        self.close()
        self.problem = ""
        for port in self._factories:
            try:
                await self._listen_on(port, addresses)
            except OSError as error:
                self.close()
                cause = (
                    "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
                )
                self.problem = (
                    f"{self.service} is off, because port {port} {cause}. Close the program that has it "
                    "and start Arena again, or move every port with --port-offset."
                )
                return

    def close(self) -> None:
        while self._servers:
            self._servers.pop().close()

    async def _listen_on(self, port: int, addresses: Sequence[str]) -> None:
        loop = asyncio.get_running_loop()
        for address in addresses:
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            try:
                bound = socket.create_server((address, port), family=family)
            except OSError as error:
                if family == socket.AF_INET or error.errno not in _NO_IPV6:
                    raise
            else:
                self._servers.append(
                    await loop.create_server(self._factories[port], sock=bound, backlog=_BACKLOG)
                )
