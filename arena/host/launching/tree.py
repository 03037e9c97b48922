"""A command and every process that it starts, none of which can outlive the host."""

import asyncio
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import psutil

import arena
from arena.engine.errors import Refusal

if sys.platform == "win32":
    from arena.host.launching.job import Job, contain_children, system_libraries

T = TypeVar("T")

_CREATE_SUSPENDED = 0x4
_READ_SIZE = 1 << 16
_REST_SECONDS = 0.002  # between reads, so that endless output costs the host little


def python_command() -> list[str]:
    """Arena's own interpreter, which the frozen app offers as `arena-cli python`."""
    if getattr(sys, "frozen", False):
        return [str(Path(sys.executable).with_stem("arena-cli")), "python"]
    return [sys.executable]


def python_running(code: str) -> list[str]:
    """The command for code that imports Arena. -P keeps the working directory's modules off its path."""
    home = str(Path(arena.__file__).parent.parent)
    return [*python_command(), "-P", "-c", f"import sys; sys.path.insert(0, {home!a})\n{code}"]


def _keeper_command(daemons: bool) -> list[str]:
    return python_running(f"from arena.host.launching.keeper import keep; keep(sys.argv[1:], {daemons})")


class ProcessTree:
    def __init__(self, output: Callable[[bytes], None], *, daemons: bool) -> None:
        """With `daemons`, what the command leaves running when it succeeds goes on."""
        self._output = output
        self._daemons = daemons
        self._first: psutil.Process

    async def start(self, command: Sequence[str], folder: Path) -> None:
        # Cancelled half way, asyncio would kill the keeper alone, and leave the bot that it had started.
        spawning = asyncio.create_task(self._spawn(command, folder))
        try:
            await asyncio.shield(spawning)
        except asyncio.CancelledError:
            with suppress(Refusal):
                await spawning
                await self.stop()
            raise

    async def _spawn(self, command: Sequence[str], folder: Path) -> None:
        command = [_locate(command[0], folder), *command[1:]]
        env = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
        out, merged = subprocess.PIPE, subprocess.STDOUT
        try:
            if sys.platform == "win32":
                contain_children()
                self._job = Job()
                # Suspended, it can start no child before it is in the job.
                flags = _CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW
                with system_libraries():
                    self._process = await asyncio.create_subprocess_exec(
                        *command,
                        cwd=folder,
                        env=env,
                        stdin=subprocess.DEVNULL,
                        stdout=out,
                        stderr=merged,
                        creationflags=flags,
                    )
                self._job.add(self._process.pid)
                self._first = psutil.Process(self._process.pid)
                self._first.resume()
            else:
                self._process = await asyncio.create_subprocess_exec(
                    *_keeper_command(self._daemons),
                    *command,
                    cwd=folder,
                    env=env,
                    stdin=out,
                    stdout=out,
                    stderr=merged,
                    start_new_session=True,
                )
        except (OSError, ValueError) as error:
            raise Refusal(f"{command[0]} cannot be run: {error}") from None
        self.ended = asyncio.create_task(self._follow())

    async def stop(self) -> None:
        if sys.platform == "win32":
            self._job.close()
        elif self._process.stdin:
            self._process.stdin.close()
        await asyncio.shield(self.ended)

    def has_socket(self, port: int, to_port: int) -> bool:
        """Slow: call it off the event loop."""
        sockets = (
            each for found in self._ask(lambda process: process.net_connections("tcp")) for each in found
        )
        return any(
            each.laddr and each.raddr and (each.laddr.port, each.raddr.port) == (port, to_port)
            for each in sockets
        )

    def cpu_seconds(self) -> float:
        """Slow too."""
        return sum(self._ask(lambda process: sum(process.cpu_times()[:2])))

    def wakings(self) -> int:
        """How often its threads have been given a core. Slow too, and on Linux only of main threads."""
        return sum(self._ask(lambda process: sum(process.num_ctx_switches())))

    def _ask(self, question: Callable[[psutil.Process], T]) -> Iterator[T]:
        for pid in self._pids():
            with suppress(psutil.Error):
                yield question(psutil.Process(pid))

    def _pids(self) -> list[int]:
        if sys.platform == "win32":
            return self._job.pids()
        with suppress(psutil.Error):
            return [child.pid for child in psutil.Process(self._process.pid).children(recursive=True)]
        return []

    async def _follow(self) -> int:
        """The command's exit code, once all of the tree has ended."""
        reading = asyncio.create_task(self._read())
        if sys.platform == "win32":
            # A thread of its own, as asyncio's `wait` also waits for pipes that a child may have inherited.
            thread = ThreadPoolExecutor(1, "bot")
            waiting = thread.submit(self._wait_for_end)
            thread.shutdown(wait=False)
            await asyncio.wrap_future(waiting)
            self._job.close()
        await reading
        return await self._process.wait()

    def _wait_for_end(self) -> None:
        if not self._first.wait() and self._daemons:
            while pids := self._pids():
                with suppress(psutil.Error):
                    psutil.Process(pids[0]).wait()

    async def _read(self) -> None:
        while self._process.stdout and (data := await self._process.stdout.read(_READ_SIZE)):
            self._output(data)
            await asyncio.sleep(_REST_SECONDS)


def _locate(program: str, folder: Path) -> str:
    """In the bot's folder first, as its author means it."""
    own = folder / program
    found = shutil.which(own.name, path=own.parent) or (
        not Path(program).parent.name and shutil.which(program)
    )
    if not found:
        cause = "is not executable; chmod +x it" if own.is_file() else "is not installed, or not on the PATH"
        raise Refusal(f"{program} {cause}")
    return found
