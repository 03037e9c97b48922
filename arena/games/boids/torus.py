"""Geometry in a unit square that wraps at every edge. A point is the complex number x + iy."""

from math import pi, tau
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from arena.engine.crowd import Floats

Points = NDArray[np.complex128]
PointsT = TypeVar("PointsT", Points, complex)

MIDDLE = 0.5 + 0.5j
TINY = 1e-12


def wrap_angles(angles: Floats) -> Floats:
    """Into [-pi, pi], in the same time whatever their size."""
    wrapped: Floats = angles - tau * np.rint(angles / tau)
    return wrapped.clip(-pi, pi)


def wrap(point: complex) -> complex:
    return complex(point.real % 1, point.imag % 1)


def shortest(offset: PointsT) -> PointsT:
    """The same displacement by the shortest way, which may cross an edge."""
    if isinstance(offset, complex):
        return offset - complex(round(offset.real), round(offset.imag))
    parts = offset.view(np.float64)
    return (parts - np.rint(parts)).view(np.complex128)


def unit(offset: PointsT) -> PointsT:
    direction: Any = offset / (abs(offset) + TINY)
    return direction  # type: ignore[no-any-return]


def centre(points: Points) -> complex:
    """The middle of a group, even one that straddles an edge: each axis is averaged as a circle."""
    sums = np.exp(1j * tau * np.ascontiguousarray(points).view(np.float64)).reshape(-1, 2).sum(axis=0)
    return wrap(complex(*np.angle(sums) / tau))


def on_ring(index: float, count: int, radius: float) -> complex:
    """One of evenly spaced points round the middle, starting on the left."""
    return complex(MIDDLE - radius * np.exp(1j * tau * index / count))
