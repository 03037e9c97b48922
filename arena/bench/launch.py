"""Starting the app, and leaving its host alone."""

import asyncio
import os
import secrets
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter

from arena.bench.rig import observe, rig
from arena.bench.row import Row
from arena.host.launching.tree import python_running
from arena.lab.private_host import OFFSETS

# The real app, which says so once it has drawn its menu.
_UNTIL_THE_MENU = """
from arena.window import display
def flip(self, title, flip=display.Display.flip):
    flip(self, title)
    if title == "Menu":
        print("menu", flush=True)
        sys.exit()
display.Display.flip = flip
from arena.cli import main
main()
"""
_BARE_WINDOW = (
    "import pygame; pygame.display.init(); pygame.display.set_mode((1280, 720)); print('window', flush=True)"
)


async def launch(seconds: float) -> list[Row]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        options = "--data-dir", data, "--port-offset", str(secrets.choice(OFFSETS))
        app = median(_until_it_prints(_UNTIL_THE_MENU, *options) for _ in range(3))
    bare = median(_until_it_prints(_BARE_WINDOW) for _ in range(3))
    async with rig() as host:
        await asyncio.sleep(1)
        idle = await observe(host.process, [], seconds)
    return [
        Row("Launch to menu", "s", app, bare, "a bare pygame window", "1.5"),
        Row("An idle host", "% of a core", 100 * idle / seconds, goal="1"),
    ]


def _until_it_prints(code: str, *arguments: str) -> float:
    env = os.environ | {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    }
    began = perf_counter()
    with subprocess.Popen([*python_running(code), *arguments], env=env, stdout=subprocess.PIPE) as process:
        if not (process.stdout and process.stdout.readline()):
            sys.exit("The app did not reach its menu.")
        return perf_counter() - began
