"""The host's process, from start to end."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection

from arena.engine.errors import Refusal
from arena.games import NAMES, find_game
from arena.host.clock import real_clock, sharpen_timers
from arena.host.host import Host
from arena.host.net.connections import MAX_CONNECTIONS
from arena.host.options import HostOptions
from arena.store.logs import log_file, start_logging

log = logging.getLogger(__name__)


def serve_alone(options: HostOptions) -> None:
    def announce(host: Host) -> None:
        network = host.network
        listening = [
            f"{name} {'/'.join(map(str, each.ports))}"
            for name, each in network.listeners.items()
            if not each.problem
        ]
        if not listening:
            raise Refusal("every port is in use; is Arena running already?")
        print(
            f"ready on {network.address}: {', '.join(listening)}; join code {host.access.join_code}",
            flush=True,
        )

    # Popped, so that no program which the host launches inherits it.
    if unsaved := _serve(options, os.environ.pop("ARENA_SECRET", ""), announce):
        raise Refusal(unsaved)


def serve_window(options: HostOptions, secret: str, window: Connection) -> None:
    def announce(host: Host) -> None:
        window.send(host.open_window_port())
        loop = asyncio.get_running_loop()

        def quit_with_window() -> None:
            with suppress(EOFError, OSError):
                window.recv()
            with suppress(RuntimeError):  # the host has quit already
                loop.call_soon_threadsafe(host.quitting.set)

        threading.Thread(target=quit_with_window, daemon=True).start()

    try:
        _serve(replace(options, is_driven=True), secret, announce)
    except Refusal as refusal:
        window.send(refusal)


def _serve(options: HostOptions, secret: str, announce: Callable[[Host], None]) -> str:
    """What was not saved in the end, and why."""

    async def run() -> str:
        host = Host(options, map(find_game, NAMES), secret, real_clock())
        loop = asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(host.quitting.set))
        try:
            await host.open()
            for problem in host.network.problems:
                log.error("%s", problem)
            await host.folders.refresh()
            # What start-up made lives for ever; a full collection that walked it would make a tick late.
            gc.freeze()
            announce(host)
            await host.quitting.wait()
        finally:
            await host.close()
        return host.storage.problem

    flush_log = start_logging(log_file(options.data_dir, "host"), to_terminal=options.logs_to_terminal)
    logging.getLogger("wire").setLevel(logging.INFO if options.trace else logging.WARNING)
    sharpen_timers()
    _allow_many_sockets()
    try:
        return asyncio.run(run())
    except Refusal:
        raise
    except Exception:
        log.exception("The host has crashed")
        flush_log()
        sys.exit(1)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * MAX_CONNECTIONS)), hard))
