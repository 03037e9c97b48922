"""The window's settings, in the user's data folder. A file that cannot be read is never overwritten."""

import os
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from arena.engine.errors import Refusal
from arena.engine.pad import Button
from arena.engine.wire import Malformed, read_json
from arena.store.fields import read_fields

VERSION = 1
FILE_NAME = "preferences.json"
KEYBOARDS = 4  # the first slots; gamepads have the rest
GAMEPADS = 4
RESERVED_KEYS = frozenset({"return", "keypad enter", "escape", "p", "f5", "f11"})


class Keys(Struct, frozen=True):
    """One keyboard player's keys, by SDL's names for them."""

    up: str
    left: str
    down: str
    right: str
    a: str
    b: str
    c: str

    def by_button(self) -> dict[Button, str]:
        keys: dict[Any, str] = asdict(self)
        return keys


DEFAULT_KEYS = (
    Keys("Up", "Left", "Down", "Right", *"M,."),
    Keys(*"WASDZXC"),
    Keys(*"TFGHVBN"),
    Keys(*"IJKL789"),
)
DEFAULT_NAMES = (*(f"Player {n + 1}" for n in range(KEYBOARDS)), *(f"Pad {n + 1}" for n in range(GAMEPADS)))


class Preferences(Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    volume: Annotated[int, Meta(ge=0, le=100)] = 70
    muted: bool = False
    fullscreen: bool = False
    reduced_motion: bool = False
    names: Annotated[tuple[str, ...], Meta(min_length=len(DEFAULT_NAMES), max_length=len(DEFAULT_NAMES))] = (
        DEFAULT_NAMES
    )
    keys: Annotated[tuple[Keys, ...], Meta(min_length=KEYBOARDS, max_length=KEYBOARDS)] = DEFAULT_KEYS
    last_host: str = ""

    def __post_init__(self) -> None:
        taken = set(RESERVED_KEYS)
        for key in (key for keys in self.keys for key in keys.by_button().values()):
            if key.lower() in taken:
                raise ValueError(f"the key {key} has two jobs")
            taken.add(key.lower())

    def binding(self, key: str) -> tuple[int, Button] | None:
        """Whose button a key is."""
        for slot, keys in enumerate(self.keys):
            for button, bound in keys.by_button().items():
                if bound.lower() == key.lower():
                    return slot, button
        return None

    def rebound(self, slot: int, button: Button, key: str) -> Self:
        """A button that had the key before gets this one's old key, so that none clash."""
        if key.lower() in RESERVED_KEYS:
            raise Refusal(f"{key} already has a job in every game; choose another key")
        keys = list(self.keys)
        if earlier := self.binding(key):
            keys[earlier[0]] = replace(keys[earlier[0]], **{earlier[1]: keys[slot].by_button()[button]})
        keys[slot] = replace(keys[slot], **{button: key})
        return replace(self, keys=tuple(keys))

    def renamed(self, slot: int, name: str) -> Self:
        return replace(self, names=(*self.names[:slot], name or DEFAULT_NAMES[slot], *self.names[slot + 1 :]))


class PreferencesFile:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / FILE_NAME
        self.preferences = Preferences()
        self.problem = ""  # why the defaults are in use
        self._damaged = self._newer = False
        try:
            self._read()
        except FileNotFoundError:
            pass
        except (OSError, UnicodeError, Malformed, Refusal) as error:
            self._damaged = True
            self.problem = (
                f"Using default settings, as {self.path} cannot be read: {error}. The file is kept."
            )

    def _read(self) -> None:
        keys = read_json(msgspec.json.Decoder(dict[str, Any]), self.path.read_text(encoding="utf-8-sig"))
        version = next((value for key, value in keys.items() if key.lower() == "version"), VERSION)
        if isinstance(version, int) and version > VERSION:
            self._newer = True
            self.problem = f"{self.path} is from a newer Arena, so changed settings last only until you quit."
        else:
            self.preferences = read_fields(keys, Preferences)

    def save(self, preferences: Preferences) -> None:
        """They take effect even if they cannot be written, which raises `Refusal`."""
        self.preferences = preferences
        if self._newer:
            return
        draft = self.path.with_suffix(f".{os.getpid()}.tmp")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(msgspec.json.format(msgspec.json.encode(preferences)) + b"\n")
                file.flush()
                os.fsync(file.fileno())
            self._set_damaged_file_aside()
            draft.replace(self.path)
        except OSError as error:
            raise Refusal(f"The settings could not be saved in {self.path}: {error.strerror}") from None

    def _set_damaged_file_aside(self) -> None:
        if self._damaged and self.path.exists():
            names = (self.path.with_suffix(f".damaged-{n}.json") for n in count(1))
            self.path.rename(next(name for name in names if not name.exists()))
        self._damaged = False
