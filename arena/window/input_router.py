"""Presses and the mouse, taken to the page in front."""

import pygame

from arena.window.devices import Press
from arena.window.shell import Shell
from arena.window.ui import Ui
from arena.window.ui.focus import DIRECTIONS, Control, ControlId, Point

WHEEL_ROWS = 2


class InputRouter:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._dragged: ControlId | None = None
        self._pointer: Point = (0, 0)

    def take(self, event: pygame.Event, press: Press | None, ui: Ui) -> bool:
        """Returns whether the controls may have changed."""
        shell = self._shell
        if event.type == pygame.MOUSEMOTION and event.rel == (0, 0):
            return False  # the window opened under a resting mouse
        if press or event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            shell.last_input = ui.now
            shell.slot = press.slot if press and press.on_gamepad else 0
        if shell.pages[-1].intercept(event):
            return True
        return self.press(press) if press else self._point(event, ui)

    def press(self, press: Press) -> bool:
        shell, page = self._shell, self._shell.pages[-1]
        if page.handle(press):
            return page not in shell.pages[-1:]
        if press.action in DIRECTIONS and page.focus.move(press.action):
            shell.speaker.play("move")
            return True
        match press.action:
            case "page up" | "page down":
                page.focus.turn_page(1 if press.action == "page down" else -1)
            case "confirm":
                self._activate(page.focus.control)
            case "back":
                shell.speaker.play("back")
                page.back()
            case "fullscreen":
                shell.switch_fullscreen()
            case _:
                return False
        return True

    def _point(self, event: pygame.Event, ui: Ui) -> bool:
        focus = self._shell.pages[-1].focus
        if event.type == pygame.MOUSEWHEEL:
            focus.wheel(self._pointer, -event.y * WHEEL_ROWS)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragged = None
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            return False
        self._shell.last_pointing = ui.now
        point = self._pointer = ui.from_pixel(event.pos)
        control = focus.point_at(point) if self._dragged is None else focus.controls.get(self._dragged)
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if control and control.drag and (clicked or self._dragged):
            self._dragged = control.id
            control.drag(point)
        elif clicked:
            self._activate(control)
        return clicked

    def _activate(self, control: Control | None) -> None:
        if control and control.press:
            self._shell.speaker.play("choose")
            control.press()
