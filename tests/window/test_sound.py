import runpy
import typing
import wave

import numpy as np
import pygame
import pytest

from arena.engine.scene import Cue, Sound
from arena.window.sound import SOUNDS, Speaker
from tests.support.host import ROOT

NAMES = {*typing.get_args(Sound), "move", "choose", "back", "count", "go", "fanfare"}


def samples(path):
    with wave.open(str(path)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


def playing():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [channel for channel in channels if channel.get_busy()]


@pytest.fixture
def speaker_on(monkeypatch):
    def open_with(driver):
        pygame.mixer.quit()
        monkeypatch.setenv("SDL_AUDIODRIVER", driver)
        return Speaker()

    yield open_with
    pygame.mixer.quit()


@pytest.fixture
def speaker(speaker_on, monkeypatch):
    """Its sounds never end, so that a slow test still finds them playing."""

    class Endless(pygame.mixer.Sound):
        def play(self):
            return super().play(loops=-1)

    monkeypatch.setattr(pygame.mixer, "Sound", Endless)
    return speaker_on("dummy")


def test_the_files_are_what_the_tool_makes_and_cover_every_name(tmp_path):
    runpy.run_path(str(ROOT / "tools" / "make_sounds.py"))["write_all"](tmp_path)
    assert {path.stem for path in tmp_path.iterdir()} == {path.stem for path in SOUNDS.iterdir()} == NAMES
    for path in tmp_path.iterdir():
        assert abs(samples(SOUNDS / path.name) - samples(path)).max() < 1e-4


@pytest.mark.parametrize("name", sorted(NAMES))
def test_a_sound_is_audible_and_neither_clips_nor_clicks(name):
    sound = samples(SOUNDS / f"{name}.wav")
    assert 0.1 < abs(sound).max() < 0.8
    assert sound[0] == sound[-1] == 0


def test_cues_play_at_the_speakers_volume(speaker):
    speaker.volume = 0.5
    speaker.cues([Cue(sound="score"), Cue(burst="dust"), Cue(sound="hit")])
    assert [channel.get_volume() for channel in playing()] == [0.5, 0.5]


def test_a_flood_of_one_sound_leaves_room_for_the_others(speaker):
    speaker.cues([Cue(sound="explosion")] * 1000)
    assert 1 <= len(playing()) <= 3


def test_nothing_plays_when_muted_or_for_an_unknown_name(speaker):
    speaker.play("no such sound")
    speaker.volume = 0
    speaker.play("go")
    assert playing() == []


def test_the_device_stays_shut_until_there_is_something_to_hear(speaker):
    speaker.volume = 0
    speaker.play("go")
    assert pygame.mixer.get_init() is None


def test_without_a_device_it_is_silent(speaker_on):
    speaker_on("no such driver").play("go")
    assert pygame.mixer.get_init() is None
