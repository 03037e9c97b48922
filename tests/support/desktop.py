"""A virtual X display, and a real Arena window on it that is worked with real key presses."""

import os
import shutil
import subprocess

import pytest

from tests.support.host import eventually

PROGRAMS = ("Xvfb", "xdotool")
needs_desktop = pytest.mark.skipif(not all(map(shutil.which, PROGRAMS)), reason="needs Xvfb and xdotool")

# From the party's card, where the menu opens.
WAY_TO = {
    "pong": ["Down", "Left", "Left", "Left"],
    "bomber": ["Down", "Left", "Left"],
    "orbit": ["Down", "Left"],
    "boids": ["Down"],
    "lander": ["Down", "Right"],
}


class Desktop:
    """A context manager. It has one window at a time, whose title says which screen it is on."""

    def __init__(self, width=1280, height=720):
        self.size = width, height
        self._programs = []
        screen = f"{width}x{height}x24"
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.env = {
            **os.environ,
            "DISPLAY": f":{int(self._server.stdout.readline())}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",  # without a GPU, OpenGL is only a slower way to copy
        }

    def launch(self, command, env=None, **options):
        """Starts a program on this display, which ends with it."""
        self._programs.append(subprocess.Popen(command, env={**self.env, **(env or {})}, **options))
        return self._programs[-1]

    def xdotool(self, *words):
        done = subprocess.run(["xdotool", *map(str, words)], env=self.env, capture_output=True, timeout=30)
        return done.stdout.decode().strip()

    def showing(self, title):
        """The window's id, if it is on the screen with this title."""
        # A search by name misses the UTF-8 titles that SDL sets.
        windows = self.xdotool("search", "--onlyvisible", "--class", ".").split()
        return next(
            (each for each in windows if self.xdotool("getwindowname", each) == f"{title} - Arena"), None
        )

    def wait_for(self, title, patience=90):
        window = eventually(lambda: self.showing(title), patience)
        self.xdotool("windowfocus", "--sync", window)  # there is no window manager to do it
        return window

    def press(self, *keys):
        """Keys go by X's names, such as Return, Escape, Up, F5, m and comma."""
        if keys:
            self.xdotool("key", *keys)

    def hold(self, *keys):
        self.xdotool("keydown", *keys)

    def release(self, *keys):
        self.xdotool("keyup", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "click", 1)

    def enter_lobby(self, game):
        """From a menu that has just opened."""
        self.wait_for("Menu")
        self.press(*WAY_TO[game], "Return")
        self.wait_for(game.capitalize())

    def fill(self, title):
        """Gives the window the whole display."""
        window = self.wait_for(title)
        self.xdotool("windowmove", window, 0, 0, "windowsize", window, *self.size)

    def screenshot(self, path):
        """Needs ImageMagick."""
        subprocess.run(["import", "-silent", "-window", "root", str(path)], env=self.env, check=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for program in self._programs:
            program.kill()
            program.wait()
        self._server.terminate()
        self._server.communicate()
