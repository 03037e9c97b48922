"""Plays `assets/sounds`. Without a sound device it is silent."""

import time
from collections.abc import Iterable
from functools import cached_property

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
        self._last_played: dict[str, float] = {}

    def play(self, name: str) -> None:
        if self.volume <= 0 or name not in self._sounds or not pygame.mixer.get_init():
            return
        sound, now = self._sounds[name], time.monotonic()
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

    @cached_property
    def _sounds(self) -> dict[str, pygame.mixer.Sound]:
        """The first sound opens the device. A thread would not help: pygame holds the GIL meanwhile."""
        try:
            pygame.mixer.init(buffer=BUFFER_SAMPLES)
        except pygame.error:
            return {}
        pygame.mixer.set_num_channels(CHANNELS)
        return {path.stem: pygame.mixer.Sound(path) for path in SOUNDS.glob("*.wav")}
