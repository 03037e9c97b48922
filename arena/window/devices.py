"""The keyboard and the gamepads, as buttons held in a match and as presses on a page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import pygame
from pygame._sdl2 import controller

from arena.engine.pad import Button
from arena.store.preferences import GAMEPADS, KEYBOARDS, Preferences

Action = Literal[
    "up", "down", "left", "right", "page up", "page down", "confirm", "back",
    "sit", "stand", "erase", "pause", "restart", "fullscreen",
]  # fmt: skip

REPEAT_DELAY = 0.35
REPEAT_INTERVAL = 0.06
STICK_PUSHED = 0.45 * 32768
STICK_RELEASED = 0.3 * 32768  # less, so that a stick at the threshold does not chatter

_REPEATING = ("up", "down", "left", "right", "page up", "page down", "erase")
_KEY_ACTIONS: dict[int, Action] = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_PAGEUP: "page up",
    pygame.K_PAGEDOWN: "page down",
    pygame.K_RETURN: "confirm",
    pygame.K_KP_ENTER: "confirm",
    pygame.K_ESCAPE: "back",
    pygame.K_BACKSPACE: "erase",
    pygame.K_p: "pause",
    pygame.K_F5: "restart",
    pygame.K_F11: "fullscreen",
}
_BUTTON_ACTIONS: dict[Button | None, Action] = {"a": "sit", "b": "stand"}
_PAD_BUTTONS: dict[int, tuple[Button | None, Action]] = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: ("up", "up"),
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: ("down", "down"),
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: ("left", "left"),
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: ("right", "right"),
    pygame.CONTROLLER_BUTTON_A: ("a", "confirm"),
    pygame.CONTROLLER_BUTTON_B: ("b", "back"),
    pygame.CONTROLLER_BUTTON_X: ("c", "sit"),
    pygame.CONTROLLER_BUTTON_Y: (None, "erase"),
    pygame.CONTROLLER_BUTTON_START: (None, "pause"),
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: (None, "page up"),
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: (None, "page down"),
}
_STICK: dict[int, tuple[Literal["left", "up"], Literal["right", "down"]]] = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
}
GAMEPAD_KEYS: dict[Button, str] = {
    "up": "Up", "down": "Down", "left": "Left", "right": "Right", "a": "A", "b": "B", "c": "X",
}  # fmt: skip

_KEYBOARD = -1
_Switch = tuple[int, int | str]  # a device, and a key, button or stick direction on it


def device_name(slot: int) -> str:
    return f"Keys {slot + 1}" if slot < KEYBOARDS else f"Gamepad {slot - KEYBOARDS + 1}"


def on_same_device(slot: int, other: int) -> bool:
    return slot == other or max(slot, other) < KEYBOARDS


@dataclass(frozen=True)
class Press:
    action: Action | None  # None for a player's key that means nothing on a page
    slot: int = 0
    button: Button | None = None  # the player's that has just gone down; a held one repeats without it

    @property
    def on_gamepad(self) -> bool:
        return self.slot >= KEYBOARDS


def key_name(key: int) -> str:
    return pygame.key.name(key, use_compat=False)


class Devices:
    def __init__(self, announce: Callable[[str], None]) -> None:
        self._announce = announce
        self._controllers: dict[int, controller.Controller] = {}  # SDL reports only those kept open
        self._slots: dict[int, int] = {}  # by gamepad
        self._down: dict[_Switch, tuple[int, Button | None]] = {}
        self._repeat: tuple[_Switch, Press, float] | None = None

    def find_gamepads(self) -> None:
        """Each one then comes as an event, as do those plugged in later."""
        controller.init()

    @property
    def held(self) -> dict[int, frozenset[Button]]:
        held: dict[int, frozenset[Button]] = {}
        for slot, button in self._down.values():
            if button:
                held[slot] = held.get(slot, frozenset()) | {button}
        return held

    def take(self, event: pygame.Event, preferences: Preferences, now: float) -> Press | None:
        match event.type:
            case pygame.KEYDOWN:
                slot, button = preferences.binding(key_name(event.key)) or (0, None)
                action = _KEY_ACTIONS.get(event.key) or _BUTTON_ACTIONS.get(button)
                return self._push((_KEYBOARD, event.scancode), slot, button, action, now)
            case pygame.KEYUP:
                self._down.pop((_KEYBOARD, event.scancode), None)
            case pygame.WINDOWFOCUSLOST:
                self._release(_KEYBOARD)
            case pygame.CONTROLLERDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._unplug(event.instance_id)
            case pygame.CONTROLLERBUTTONDOWN if event.button in _PAD_BUTTONS:
                return self._push_pad((event.instance_id, event.button), *_PAD_BUTTONS[event.button], now)
            case pygame.CONTROLLERBUTTONUP:
                self._down.pop((event.instance_id, event.button), None)
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK:
                return self._tilt(event.instance_id, event.axis, event.value, now)
        return None

    def repeated(self, now: float) -> Press | None:
        """The press that a direction makes again while it is held."""
        if self._repeat:
            switch, press, due = self._repeat
            if switch in self._down and now >= due:
                self._repeat = switch, press, now + REPEAT_INTERVAL
                return press
        return None

    def _push(
        self, switch: _Switch, slot: int, button: Button | None, action: Action | None, now: float
    ) -> Press | None:
        self._down[switch] = slot, button
        self._repeat = (switch, Press(action, slot), now + REPEAT_DELAY) if action in _REPEATING else None
        return Press(action, slot, button) if action or button else None

    def _push_pad(self, switch: _Switch, button: Button | None, action: Action, now: float) -> Press | None:
        slot = self._slot(switch[0])
        return None if slot is None else self._push(switch, slot, button, action, now)

    def _tilt(self, gamepad: int, axis: int, value: int, now: float) -> Press | None:
        press = None
        for direction, tilt in zip(_STICK[axis], (-value, value), strict=True):
            if tilt < STICK_RELEASED:
                self._down.pop((gamepad, direction), None)
            elif tilt > STICK_PUSHED and (gamepad, direction) not in self._down:
                press = self._push_pad((gamepad, direction), direction, direction, now)
        return press

    def _slot(self, gamepad: int) -> int | None:
        """The lowest free one, so a gamepad that is plugged in again has its seat again."""
        free = [slot for slot in range(KEYBOARDS, KEYBOARDS + GAMEPADS) if slot not in self._slots.values()]
        return self._slots.setdefault(gamepad, free[0]) if free else self._slots.get(gamepad)

    def _plug_in(self, index: int) -> None:
        try:
            opened = controller.Controller(index)
            gamepad = opened.as_joystick().get_instance_id()
        except pygame.error as error:
            self._announce(f"A gamepad could not be opened: {error}")
            return
        self._controllers[gamepad] = opened
        if (slot := self._slot(gamepad)) is None:
            self._announce(f"One window takes {GAMEPADS} gamepads; more can join from another PC")
        else:
            self._announce(f"Gamepad {slot - KEYBOARDS + 1} is ready: press A in a lobby to take a seat")

    def _unplug(self, gamepad: int) -> None:
        self._release(gamepad)
        self._controllers.pop(gamepad, None)
        if (slot := self._slots.pop(gamepad, None)) is not None:
            self._announce(f"Gamepad {slot - KEYBOARDS + 1} was unplugged")

    def _release(self, device: int) -> None:
        self._down = {switch: held for switch, held in self._down.items() if switch[0] != device}
