"""The window's loop: input, news from the host, and a frame, sixty times a second."""

import gc
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import pygame

from arena.host.options import HostOptions
from arena.host.process import HostProcess
from arena.window.connection import host_address
from arena.window.devices import Devices
from arena.window.display import Display
from arena.window.host_follower import HostFollower
from arena.window.input_router import InputRouter
from arena.window.own_host import OwnHost
from arena.window.pages.join import Join
from arena.window.shell import Shell
from arena.window.ui import Ui

FRAME_SECONDS = 1 / 60


def run_app(options: HostOptions, host: HostProcess, fullscreen: bool, replay: Path | None = None) -> None:
    own_host = OwnHost(options, host)
    try:
        shell = Shell(options.data_dir, own_host)
        shell.replay_to_open = str(replay or "")
        App(shell, fullscreen=fullscreen).run()
    finally:
        own_host.stop()


def run_guest(address: str, code: str, data_dir: Path, fullscreen: bool) -> None:
    address = address and host_address(address)
    shell = Shell(data_dir, None)
    if address:
        shell.visit(address, code)
    else:
        shell.open(Join(shell, code=code, search=True))
    App(shell, fullscreen=fullscreen).run()


class App:
    def __init__(self, shell: Shell, *, fullscreen: bool) -> None:
        self.shell = shell
        shell.fullscreen = fullscreen or shell.preferences.fullscreen
        shell.last_input = perf_counter()
        self.display = Display(fullscreen=shell.fullscreen)
        self._devices = Devices(lambda news: shell.notices.add(news, problem=False))
        self._follower = HostFollower(shell)
        self._input = InputRouter(shell)
        self._minimised = False
        self.frame()
        self._devices.find_gamepads()  # can be slow, so the first frame comes before it

    def run(self, after_each_frame: Callable[[], object] = lambda: None) -> None:
        gc.freeze()  # a full collection need never walk the modules, which would cost a frame
        due = perf_counter()
        try:
            while self.shell.running:
                due = max(due + FRAME_SECONDS, perf_counter())
                self.take_events()
                # Waiting on events rather than on the clock sends each key to the host as it comes.
                while (milliseconds := int((due - perf_counter()) * 1000)) > 0:
                    self._take(pygame.event.wait(milliseconds))
                self.frame()
                after_each_frame()
        finally:
            self.close()

    def close(self) -> None:
        self.shell.leave()
        self.display.close()

    def take_events(self) -> None:
        for event in pygame.event.get():
            self._take(event)

    def frame(self) -> None:
        now = perf_counter()
        if press := self._devices.repeated(now):
            self._input.press(press)
        self._follower.update(now)
        self.shell.session.hold(self._devices.held, now)
        if self.display.fullscreen != self.shell.fullscreen:
            self.display.fullscreen = self.shell.fullscreen
        pygame.mouse.set_visible(self.shell.pointing)
        if not self._minimised:
            self._draw(now)
            self.display.flip(self.shell.pages[-1].title)

    def _take(self, event: pygame.Event) -> None:
        shell, now = self.shell, perf_counter()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            shell.quit()
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
            self._minimised = event.type == pygame.WINDOWMINIMIZED
        elif event.type == pygame.DROPFILE:
            shell.replay_to_open = event.file
        press = self._devices.take(event, shell.preferences, now)
        shell.session.hold(self._devices.held, now)
        if self._input.take(event, press, Ui(self.display.surface, now)):
            # The next event must meet the page as it now is, however soon it comes.
            self._follower.update(now)
            self._draw(now)

    def _draw(self, now: float) -> None:
        ui, pages = Ui(self.display.surface, now), self.shell.pages
        for page in pages[pages.index(self.shell.main_page) :]:
            ui.begin(page.focus, self.shell.main_page.accent, active=page is pages[-1])
            page.draw(ui)
            page.focus.settle()
        self.shell.notices.draw(ui, self._follower.standing_notice, discreet=self.shell.main_page.full_view)
