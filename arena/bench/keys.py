"""From a key press to the first picture that shows it, in the real app with its own host."""

import os
import secrets
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle, repeat
from pathlib import Path
from random import uniform
from statistics import median
from threading import Timer
from time import perf_counter
from typing import TYPE_CHECKING

from arena import link
from arena.bench.row import Row
from arena.engine.errors import Refusal
from arena.games import find_game
from arena.host.options import HostOptions
from arena.host.process import HostProcess
from arena.lab.private_host import OFFSETS

if TYPE_CHECKING:
    from arena.window.app import App

# Nothing on this level moves but the player, who starts in this part of the window.
_GAME, _LEVEL = "bomber", "solo"
_WATCHED = (0.22, 0.0, 0.2, 0.3)  # left, top, width and height, as shares
_STILL_FRAMES = 6
_HELD_FRAMES = 8  # to walk a cell
_PATIENCE_SECONDS = 60


async def keys(seconds: float) -> list[Row]:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    from arena.window.app import FRAME_SECONDS, App
    from arena.window.own_host import OwnHost
    from arena.window.shell import Shell

    delays: list[float] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = HostOptions(
            data_dir=Path(folder), port_offset=secrets.choice(OFFSETS), logs_to_terminal=False
        )
        host = OwnHost(options, HostProcess(options))
        try:
            app = App(Shell(options.data_dir, host), fullscreen=False)
            script = _play(app, seconds, delays)
            app.run(after_each_frame=lambda: next(script, None))
        finally:
            host.stop()
    bound = 1000 * (find_game(_GAME).settings_type().tick_seconds + FRAME_SECONDS)
    return [
        Row(
            "A key press in Bomber until it shows",
            f"ms, {name}",
            1000 * pick(delays),
            bound,
            "a tick and a frame",
        )
        for name, pick in (("median", median), ("worst", max))
    ]


def _play(app: "App", seconds: float, delays: list[float]) -> Iterator[None]:
    """Each `yield` waits for a frame."""
    import pygame

    session, surface = app.shell.session, app.display.surface
    watched = [share * side for share, side in zip(_WATCHED, surface.size * 2, strict=True)]
    seen, pressed = [b""], [0.0]

    def look() -> bytes:
        seen[:] = *seen[1 - _STILL_FRAMES :], pygame.image.tobytes(surface.subsurface(watched), "BGRA")
        return seen[-1]

    def post(kind: int, key: int) -> None:
        pressed[0] = perf_counter()
        pygame.event.post(pygame.Event(kind, key=key, scancode=key, mod=0))

    yield from _until(lambda: session.ready)
    for order in (link.ChooseLevel(_GAME, _LEVEL), link.Sit(_GAME, 0, "bench"), link.Start(_GAME)):
        session.send(order)
    yield from _until(lambda: any(match.phase == "playing" for match in session.live_matches))
    end, ways = perf_counter() + seconds, cycle((pygame.K_RIGHT, pygame.K_LEFT))
    while perf_counter() < end or not delays:
        yield from _until(lambda: seen.count(look()) == _STILL_FRAMES)
        key = next(ways)
        Timer(uniform(0, 0.1), post, (pygame.KEYDOWN, key)).start()  # at any point of a tick and of a frame
        yield from _until(lambda: look() != seen[-2])
        delays.append(perf_counter() - pressed[0])
        yield from repeat(None, _HELD_FRAMES)
        post(pygame.KEYUP, key)
    app.shell.running = False


def _until(condition: Callable[[], bool]) -> Iterator[None]:
    deadline = perf_counter() + _PATIENCE_SECONDS
    yield
    while not condition():
        if perf_counter() > deadline:
            raise Refusal(f"the bench waited {_PATIENCE_SECONDS} s for the window in vain")
        yield
