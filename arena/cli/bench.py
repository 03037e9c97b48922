"""`arena bench`."""

from dataclasses import asdict
from json import dumps
from typing import Annotated

from typer import Argument, Option

from arena.cli.options import Json
from arena.engine.errors import Refusal

# Each part is the function of its name in that module of `arena.bench`.
_PARTS = {
    **dict.fromkeys(("orbit", "lander", "bomber", "pong", "boids", "party", "pests", "lockstep"), "sockets"),
    "frames": "frames",
    "phones": "phones",
    "keys": "keys",
    "launch": "launch",
    "series": "series",
    "newcomer": "newcomer",
    "levels": "worlds",
    "peers": "worlds",
    "sizes": "sizes",
}


def bench(
    parts: Annotated[list[str] | None, Argument(metavar="[PART]...", help=", ".join(_PARTS))] = None,
    seconds: Annotated[int, Option(metavar="N", min=1, max=25, help="How long each measurement lasts.")] = 10,
    json: Json = False,
) -> None:
    """Measure Arena on this PC, each figure beside a floor or a peer. All of it takes about 15 minutes."""
    import asyncio

    from arena.bench import frames, keys, launch, newcomer, phones, series, sizes, sockets, worlds
    from arena.cli.terminal import print_table, progress_bar
    from arena.host.clock import sharpen_timers

    imported = frames, keys, launch, newcomer, phones, series, sizes, sockets, worlds
    modules = {each.__name__: each for each in imported}
    if unknown := set(parts or ()) - set(_PARTS):
        raise Refusal(f"the bench has no part {unknown.pop()!r}; choose from {', '.join(_PARTS)}")
    sharpen_timers()
    rows = []
    with progress_bar(auto_refresh=False) as bar:
        for part in bar.track(parts or list(_PARTS), description="bench"):
            for row in asyncio.run(getattr(modules[f"arena.bench.{_PARTS[part]}"], part)(seconds)):
                rows.append(row)
                if json:
                    print(dumps({"part": part, **asdict(row), "ratio": row.ratio}), flush=True)
    if not json:
        cells = (
            (
                row.work,
                f"{_figure(row.measured)} {row.unit}",
                row.goal,
                row.baseline and f"{_figure(row.baseline)}, {row.against}",
                _figure(row.ratio),
            )
            for row in rows
        )
        print_table(
            ("Work", "Measured", "Goal", "Baseline", "Ratio"), ([cell or "" for cell in row] for row in cells)
        )


def _figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
