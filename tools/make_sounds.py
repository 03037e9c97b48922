"""Synthesises `assets/sounds`: python tools/make_sounds.py [FOLDER]

All the notes are from one pentatonic scale, so that any sounds which meet agree.
"""

import math
import sys
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 44_100  # the mixer's own, so that loading need not resample
ATTACK_SECONDS = 0.003
RELEASE_SECONDS = 0.02
DECAYS = 5.5  # time constants in a sound's length

C4, G4, A4 = 261.63, 392.0, 440.0
C5, D5, E5, G5, A5, C6, E6 = 523.25, 587.33, 659.26, 783.99, 880.0, 1046.5, 1318.51

# Partials: (multiple of the pitch, strength). Higher ones die sooner.
PURE = ((1, 1.0),)
WOOD = ((1, 1.0), (4, 0.22))
BELL = ((1, 1.0), (2, 0.35), (3, 0.12))
HORN = ((1, 1.0), (1.004, 0.6), (2, 0.6), (3, 0.4), (4, 0.2), (5, 0.1))


def progress(seconds: float) -> Samples:
    return np.linspace(0, 1, round(seconds * RATE))


def shaped(samples: Samples, attack: float = ATTACK_SECONDS) -> Samples:
    """Starts and ends at zero, without a click."""
    time = np.arange(len(samples)) / RATE
    return samples * np.minimum(1, time / attack) * np.minimum(1, time[::-1] / RELEASE_SECONDS)


def note(pitch: float, seconds: float, partials: tuple[tuple[float, float], ...], bend: float = 1) -> Samples:
    """`bend` is the last pitch over the first."""
    along = progress(seconds)
    phase = np.cumsum(pitch * bend ** np.sqrt(along)) * 2 * np.pi / RATE
    waves = [gain * np.sin(phase * n) * np.exp(-DECAYS * along * n**0.5) for n, gain in partials]
    return shaped(np.sum(waves, axis=0))


def hiss(high: float, low: float, seconds: float, attack: float = ATTACK_SECONDS) -> Samples:
    """Noise whose brightness falls from one frequency to the other."""
    along = progress(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(round(high)).normal(size=len(along)))
    frequencies = np.fft.rfftfreq(len(along), 1 / RATE)

    def band(centre: float) -> Samples:
        ratio = frequencies / centre
        noise = np.fft.irfft(spectrum * ratio / (1 + ratio**4), len(along))
        return np.asarray(noise / abs(noise).max())

    blend = (1 - along) ** 4
    return shaped((band(high) * blend + band(low) * (1 - blend)) * np.exp(-DECAYS * along), attack)


def mix(*parts: Samples, gap: float = 0) -> Samples:
    """Each part starts `gap` seconds after the one before."""
    starts = [round(index * gap * RATE) for index in range(len(parts))]
    mixed = np.zeros(max(start + len(part) for start, part in zip(starts, parts, strict=True)))
    for start, part in zip(starts, parts, strict=True):
        mixed[start : start + len(part)] += part
    return mixed


def run(pitches: tuple[float, ...], gap: float, seconds: float) -> Samples:
    return mix(*(note(pitch, seconds, BELL) for pitch in pitches), gap=gap)


def chord(pitches: tuple[float, ...], seconds: float) -> Samples:
    return mix(*(note(pitch, seconds, HORN) for pitch in pitches)) / math.sqrt(len(pitches))


def sounds() -> dict[str, tuple[float, Samples]]:
    """Each with its peak level. Those heard most often are the quietest."""
    call = [note(pitch, 0.35, HORN) for pitch in (G4, C5, E5, G5, E5)]
    return {
        "tap": (0.25, note(A4, 0.09, WOOD)),
        "bounce": (0.4, mix(note(D5, 0.16, WOOD), 0.6 * note(D5 / 2, 0.1, PURE))),
        "shot": (0.22, note(C6, 0.16, BELL, bend=0.3)),
        "launch": (0.3, mix(hiss(1800, 600, 0.4, attack=0.04), 0.4 * note(130, 0.35, BELL, bend=3))),
        "drop": (0.4, note(300, 0.16, WOOD, bend=0.45)),
        "hit": (0.5, mix(note(220, 0.22, BELL, bend=0.4), 0.9 * hiss(2200, 500, 0.16))),
        "shatter": (0.32, mix(hiss(3000, 900, 0.25), 0.2 * run((E6, A5, C6), 0.035, 0.1))),
        "explosion": (0.7, mix(hiss(900, 130, 0.9), 0.6 * note(110, 0.55, BELL, bend=0.35))),
        "pickup": (0.26, run((G5, C6), 0.06, 0.22)),
        "score": (0.42, run((C5, E5, G5, C6), 0.07, 0.5)),
        "land": (0.42, mix(note(130, 0.18, PURE, bend=0.6), 0.6 * run((G4, C5, E5), 0.09, 0.55), gap=0.06)),
        "whoosh": (0.25, hiss(500, 1400, 0.5, attack=0.14)),
        "alarm": (0.3, mix(*(note(pitch, 0.2, HORN) for pitch in (A5, E5, A5, E5)), gap=0.11)),
        "move": (0.14, note(E5, 0.06, WOOD)),
        "choose": (0.28, run((C5, G5), 0.055, 0.2)),
        "back": (0.24, run((D5, G4), 0.055, 0.18)),
        "count": (0.38, note(C5, 0.35, BELL)),
        "go": (0.48, chord((C5, G5, C6), 0.8)),
        "fanfare": (0.55, mix(*call, chord((C4, G4, E5, C6), 1.8), gap=0.13)),
    }


def write_all(folder: Path) -> None:
    for name, (peak, samples) in sounds().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(np.rint(samples / abs(samples).max() * peak * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    write_all(
        Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1] / "assets" / "sounds"
    )
