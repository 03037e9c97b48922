"""The commands that host a party, or join one."""

from pathlib import Path
from typing import Annotated, Any

import typer

from arena.cli.crash import reporting_crashes
from arena.cli.options import (
    DataDir,
    Deadline,
    Fullscreen,
    Lan,
    Lockstep,
    PortOffset,
    Seed,
    Set,
    Speed,
    Trace,
)
from arena.host.options import HostOptions
from arena.host.process import HostProcess

_DEFAULT = HostOptions()


def play(
    context: typer.Context,
    lan: Lan = False,
    port_offset: PortOffset = 0,
    data_dir: DataDir = _DEFAULT.data_dir,
    seed: Seed = "",
    speed: Speed = _DEFAULT.speed,
    lockstep: Lockstep = False,
    deadline: Deadline = _DEFAULT.deadline,
    settings: Set = None,
    fullscreen: Fullscreen = False,
) -> None:
    """Open the app. This is what `arena` alone does."""
    open_app(_host_options(context), fullscreen)


def open_app(options: HostOptions, fullscreen: bool, replay: Path | None = None) -> None:
    with reporting_crashes(options.data_dir):
        host = HostProcess(options)
        try:
            from arena.window.app import run_app

            run_app(options, host, fullscreen, replay)
        finally:
            host.stop()


def serve(
    context: typer.Context,
    lan: Lan = False,
    port_offset: PortOffset = 0,
    data_dir: DataDir = _DEFAULT.data_dir,
    seed: Seed = "",
    speed: Speed = _DEFAULT.speed,
    lockstep: Lockstep = False,
    deadline: Deadline = _DEFAULT.deadline,
    settings: Set = None,
    trace: Trace = False,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", hidden=True)] = False,
) -> None:
    """Run the host without a window. Prints a line starting "ready" once it listens."""
    from arena.host.main import serve_alone

    serve_alone(_host_options(context))


def join(
    host: Annotated[str, typer.Argument(metavar="[HOST[:PORT]]", help="Left out, the LAN is searched.")] = "",
    code: Annotated[str, typer.Option(help="The join code on the host's screen.")] = "",
    data_dir: DataDir = _DEFAULT.data_dir,
    fullscreen: Fullscreen = False,
) -> None:
    """Watch or play on another PC's host."""
    with reporting_crashes(data_dir):
        from arena.window.app import run_guest

        run_guest(host, code, data_dir, fullscreen)


def _host_options(context: typer.Context) -> HostOptions:
    given: dict[str, Any] = {key: value for key, value in context.params.items() if key != "fullscreen"}
    given |= {"data_dir": Path(given["data_dir"]), "settings": tuple(given["settings"] or ())}
    return HostOptions(**given, flags=tuple(context.args))
