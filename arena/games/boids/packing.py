"""Boids and intents in a few bits each, which keeps replays small."""

from math import tau

import numpy as np
from numpy.typing import NDArray

from arena.engine.crowd import Floats

_PLACE_STEPS = 1024  # about a pixel
_FACINGS = 16
_COURSES = 32
_PACES = 8
_FINE_COURSES = 256
_FINE_PACES = 21  # so that a round speed, such as half the top one, is kept


def pack_boids(boids: Floats) -> bytes:
    """Three bytes a boid: ten bits each of x and y, and four of heading. Speed is lost."""
    x, y = (boids[:, :2].T * _PLACE_STEPS).astype(np.intp) % _PLACE_STEPS
    facings = _angle_steps(boids[:, 2], _FACINGS)
    # Laid out so that each byte changes by about as much on one tick as on the last.
    planes = (x & 255, y & 255, facings << 4 | x >> 8 << 2 | y >> 8)
    return np.array(planes, np.uint8).tobytes()


def unpack_boids(packed: bytes) -> Floats:
    low_x, low_y, rest = np.frombuffer(packed, np.uint8).reshape(3, -1).astype(np.intp)
    x, y = (rest >> 2 & 3) << 8 | low_x, (rest & 3) << 8 | low_y
    headings = _angles(rest >> 4, _FACINGS)
    return np.column_stack((x / _PLACE_STEPS, y / _PLACE_STEPS, headings, np.zeros(len(x))))


def pack_intents(headings: Floats, throttles: Floats) -> bytes:
    """One byte a boid. A throttle is a share of the top speed."""
    paces = np.rint(throttles * (_PACES - 1)).astype(np.intp)
    return (_angle_steps(headings, _COURSES) * _PACES + paces).astype(np.uint8).tobytes()


def unpack_intents(packed: bytes) -> Floats:
    """A row (heading, throttle) for each."""
    return _INTENTS.take(np.frombuffer(packed, np.uint8), axis=0)


def pack_fine_intents(headings: Floats, throttles: Floats) -> bytes:
    """Two bytes a boid. The paces lie together, where they compress."""
    planes = (_angle_steps(headings, _FINE_COURSES), np.rint(throttles * (_FINE_PACES - 1)))
    return np.array(planes, np.uint8).tobytes()


def unpack_fine_intents(packed: bytes) -> Floats:
    courses, paces = np.frombuffer(packed, np.uint8).reshape(2, -1).astype(np.intp)
    return np.column_stack((_angles(courses, _FINE_COURSES), paces / (_FINE_PACES - 1)))


def _angle_steps(angles: Floats, steps: int) -> NDArray[np.intp]:
    nearest: NDArray[np.intp] = np.rint(angles * (steps / tau) + steps / 2).astype(np.intp)
    return nearest % steps


def _angles(counts: NDArray[np.intp], steps: int) -> Floats:
    return (counts / steps - 0.5) * tau


_CODES = np.arange(_COURSES * _PACES)
_INTENTS = np.column_stack((_angles(_CODES // _PACES, _COURSES), _CODES % _PACES / (_PACES - 1)))
