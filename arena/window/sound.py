"""Plays `assets/sounds`. Without a sound device it is silent."""

import contextlib
import threading
import time
from collections.abc import Iterable

import pygame

from arena.engine.scene import Cue
from arena.store.paths import ASSETS

SOUNDS = ASSETS / "sounds"
REPEAT_SECONDS = 0.06  # the same sound again within this is dropped
MAX_VOICES = 3  # of one sound at once
CHANNELS = 24
BUFFER_SAMPLES = 512


class Speaker:
    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._last_played: dict[str, float] = {}
        # Opening a device can take a second.
        self.opening = threading.Thread(target=self._open, name="sound")
        self.opening.start()

    def play(self, name: str) -> None:
        sound, now = self._sounds.get(name), time.monotonic()
        if sound is None or self.volume <= 0 or not pygame.mixer.get_init():
            return
        voices = sound.get_num_channels()
        if voices >= MAX_VOICES or now - self._last_played.get(name, -REPEAT_SECONDS) < REPEAT_SECONDS:
            return
        self._last_played[name] = now
        if channel := sound.play():
            channel.set_volume(self.volume / (1 + voices))

    def cues(self, cues: Iterable[Cue]) -> None:
        for cue in cues:
            if cue.sound:
                self.play(cue.sound)

    def _open(self) -> None:
        with contextlib.suppress(pygame.error):
            pygame.mixer.init(buffer=BUFFER_SAMPLES)
            pygame.mixer.set_num_channels(CHANNELS)
            self._sounds = {path.stem: pygame.mixer.Sound(path) for path in SOUNDS.glob("*.wav")}
