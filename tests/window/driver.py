"""The real app in this process, a frame at a time, worked through posted events."""

from types import SimpleNamespace

import pygame

from arena import link
from arena.host.options import HostOptions
from arena.window.app import App
from arena.window.own_host import OwnHost
from arena.window.shell import Shell
from arena.window.ui import Ui
from arena.window.ui.focus import DIRECTIONS, Focus
from tests.support.host import SECRET, eventually

PAD_BUTTONS = {
    **{name: getattr(pygame, f"CONTROLLER_BUTTON_DPAD_{name.upper()}") for name in DIRECTIONS},
    **{
        name: getattr(pygame, f"CONTROLLER_BUTTON_{name.upper()}")
        for name in ("a", "b", "x", "y", "start", "leftshoulder", "rightshoulder")
    },
}


def borrowed(host):
    """An `arena serve` process as a window's own host, so that many tests can share one."""
    port = link.WEB_PORT + host.offset
    process = SimpleNamespace(secret=SECRET, exit_code=None, wait_for_port=lambda: port)
    return OwnHost(HostOptions(), process)


class NoHosts:
    """In place of discovery, which would send packets to the real network."""

    hosts = ()
    problem = ""

    def close(self):
        pass


class Driver:
    def __init__(self, data_dir, own_host):
        self.shell = Shell(data_dir, own_host)
        self.app = App(self.shell, fullscreen=False)

    @property
    def page(self):
        return self.shell.pages[-1]

    @property
    def notices(self):
        return " ".join(note.text for note in self.shell.notices.history)

    def until(self, check):
        def step():
            self.app.take_events()
            self.app.frame()
            return check()

        return eventually(step)

    def wait_for(self, title):
        self.until(lambda: self.page.title == title)

    def seated(self, game):
        return [player.name for player in self.shell.session.lobby(game).players]

    def wait_for_seats(self, game, *names):
        self.until(lambda: self.seated(game) == list(names))

    def wait_for_phase(self, phase):
        self.until(lambda: hasattr(self.page, "match") and self.page.match.phase == phase)

    def skip_warm_up(self):
        """Turns to the match, which has none if its people know the level."""
        match = self.until(lambda: self.page.title.endswith(" match") and self.page.match)
        for slot in self.shell.session.people(match.players) if match.phase == "warm-up" else ():
            self.shell.send(link.SetReady(slot))
        self.until(lambda: self.page.match.phase != "warm-up")

    def resize(self, size):
        self.app.display._window.size = size

    def visit(self, address, code=""):
        self.shell.visit(address, code)
        self.app.frame()

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.app.take_events()

    def key_event(self, kind, name):
        code = pygame.key.key_code(name)
        self.post(kind, key=code, scancode=code, mod=0)

    def keys(self, *names):
        for name in names:
            self.key_event(pygame.KEYDOWN, name)
            self.key_event(pygame.KEYUP, name)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def pad(self, *names, gamepad=0):
        for name in names:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.post(kind, instance_id=gamepad, button=PAD_BUTTONS[name])

    def pixel(self, control, across=0.5, down=0.5):
        box = self.until(lambda: self.page.focus.controls.get(control)).box
        point = box.left + across * box.width, box.top + down * box.height
        return Ui(self.app.display.surface, 0).to_pixel(point)

    def click(self, *controls, **where):
        for control in controls:
            pos = self.pixel(control, **where)
            self.post(pygame.MOUSEMOTION, pos=pos, rel=(1, 1))
            self.post(pygame.MOUSEBUTTONDOWN, pos=pos, button=pygame.BUTTON_LEFT)
            self.post(pygame.MOUSEBUTTONUP, pos=pos, button=pygame.BUTTON_LEFT)

    def routes(self):
        """The directions that lead from the focus to each control that they reach."""
        probe = Focus()
        probe.controls = self.page.focus.controls
        routes = {self.page.focus.id: []}
        for probe.id in (reached := list(routes)):
            for direction in ("up", "down") if probe.control.nudge else DIRECTIONS:
                if (there := probe.neighbour(direction)) and there.id not in routes:
                    routes[there.id] = [*routes[probe.id], direction]
                    reached.append(there.id)
        return routes

    def steer(self, control, press):
        self.until(lambda: control in self.page.focus.controls)
        while self.page.focus.id != control:
            press(self.routes()[control][0])

    def choose_by_keys(self, *controls):
        for control in controls:
            self.steer(control, self.keys)
            self.keys("return")

    def choose_by_pad(self, *controls):
        for control in controls:
            self.steer(control, self.pad)
            self.pad("a")

    def close(self):
        self.app.close()
