"""The host as a child of the window's process. Light to import: the worlds load in the child."""

import multiprocessing
import secrets
from multiprocessing.connection import Connection

from arena.engine.errors import Refusal
from arena.host.options import HostOptions


class HostProcess:
    """Starts at once, and ends by itself when its parent does, however that happens."""

    def __init__(self, options: HostOptions) -> None:
        self.secret = secrets.token_urlsafe()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(options, self.secret, theirs), name="arena-host")
        self._process.start()
        self.pid = self._process.pid
        theirs.close()

    def wait_for_port(self) -> int:
        """The loopback port of the window's own link. Raises `Refusal` for options that the host refuses."""
        try:
            news: int | Refusal = self._pipe.recv()
        except (EOFError, OSError):
            raise RuntimeError("the host ended before it was ready; its log says why") from None
        if isinstance(news, Refusal):
            raise news
        return news

    @property
    def exit_code(self) -> int | None:
        """None while it runs, and 0 if it ended on purpose."""
        return self._process.exitcode

    def stop(self) -> None:
        self._pipe.close()
        self._process.join(5)
        self._process.kill()
        self._process.join()


def _run(options: HostOptions, secret: str, parent: Connection) -> None:
    from arena.host.main import serve_window

    serve_window(options, secret, parent)
