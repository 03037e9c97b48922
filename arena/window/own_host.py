"""The host that this window started."""

from functools import cache

from arena import link
from arena.host.options import HostOptions
from arena.host.process import HostProcess
from arena.window.connection import Connection


class OwnHost:
    def __init__(self, options: HostOptions, process: HostProcess) -> None:
        self._options = options
        self._adopt(process)

    @property
    def exit_code(self) -> int | None:
        """None until it has been ready: a failure to start comes out of the connection, with its cause."""
        return self._process.exit_code if self._port.cache_info().currsize else None

    def connect(self) -> Connection:
        port = self._port
        return Connection(lambda: f"127.0.0.1:{port()}", link.Hello(secret=self._process.secret))

    def restart(self) -> None:
        self.stop()
        self._adopt(HostProcess(self._options))

    def stop(self) -> None:
        self._process.stop()

    def _adopt(self, process: HostProcess) -> None:
        self._process = process
        self._port = cache(process.wait_for_port)
