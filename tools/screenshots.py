"""Makes the README's pictures from the real app: `python -m tools.screenshots [menu | GAME]...`."""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from arena import link
from tests.support.host import ROOT, Host
from tests.window.driver import Driver, borrowed

IMAGES = ROOT / "docs" / "images"
SIZE = (1280, 720)
MENU_SECONDS = 7
# Each game's level, number of house bots, and seconds from the start to the picture.
SHOTS = {
    "pong": ("pinball", 2, 9),
    "bomber": ("quad", 4, 6.8),
    "orbit": ("classic", 6, 3.8),
    "boids": ("forage", 4, 2.5),
    "lander": ("classic", 4, 14),
}


def save(window: Driver, name: str, seconds: float) -> None:
    due = time.monotonic() + seconds
    window.until(lambda: time.monotonic() > due)
    pygame.image.save(window.app.display.surface, IMAGES / f"{name}.jpg")


def play(window: Driver, game: str) -> None:
    level, bots, seconds = SHOTS[game]
    window.choose_by_keys(game)
    window.shell.send(link.Stand(0))
    window.shell.send(link.ChooseLevel(game, level))
    for number in range(1, bots):  # a stand-in is there already
        window.shell.send(link.AddHouseBot(game, "hard" if number % 2 else "medium"))
    window.keys("return")
    window.wait_for(f"{game.capitalize()} match")
    save(window, game, seconds)
    window.keys("escape")
    window.wait_for(game.capitalize())
    window.keys("escape")


def main(wanted: list[str]) -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        host = Host(Path(folder), "--seed", "party")
        try:
            window = Driver(Path(folder), borrowed(host))
            window.resize(SIZE)
            window.wait_for("Menu")
            for name in wanted:
                if name == "menu":
                    save(window, name, MENU_SECONDS)
                else:
                    play(window, name)
            window.close()
        finally:
            host.stop()


if __name__ == "__main__":
    main(sys.argv[1:] or ["menu", *SHOTS])
