"""Geometry on outlines, which are arrays of complex numbers: x + yj."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

Outline = NDArray[np.complex128]

TINY = 1e-9
_SHARPEST_MITRE = 0.4
_QUARTER_TURN = np.exp(1j * np.linspace(0, math.pi / 2, 7))


def outline_of(points: list[tuple[float, float]]) -> Outline:
    return np.array(points, float).reshape(-1).view(complex)


def pairs(outline: Outline) -> list[list[float]]:
    points: list[list[float]] = np.ascontiguousarray(outline).view(float).reshape(-1, 2).tolist()
    return points


def box_outline(width: float, height: float, corner: float, angle: float) -> Outline:
    arc = corner * _QUARTER_TURN if corner else np.zeros(1, complex)
    inner = complex(width / 2 - corner, height / 2 - corner)
    half = np.concatenate([inner + arc, -inner.conjugate() + arc * 1j])
    turned: Outline = np.concatenate([half, -half]) * complex(math.cos(angle), math.sin(angle))
    return turned


def around(outline: Outline, margin: float) -> pygame.Rect:
    left, top = math.floor(outline.real.min() - margin), math.floor(outline.imag.min() - margin)
    right, bottom = math.ceil(outline.real.max() + margin), math.ceil(outline.imag.max() + margin)
    return pygame.Rect(left, top, right - left, bottom - top)


def inset(outline: Outline) -> Outline:
    """With each side moved in by one."""
    ring = np.concatenate([outline[-1:], outline, outline[:1]])
    sides = ring[1:] - ring[:-1]
    sides /= abs(sides) + TINY
    mean = (sides[:-1] + sides[1:]) / 2
    inwards = math.copysign(1, np.vdot(outline, ring[2:]).imag) * 1j
    moved: Outline = outline + inwards * mean / np.maximum(abs(mean) ** 2, _SHARPEST_MITRE)
    return moved


def in_sight(outline: Outline, frame: pygame.Rect) -> Outline:
    """Without the points that lie, like both their neighbours, off one side of the frame."""
    side = (outline.real > frame.right).view(np.int8) - (outline.real < frame.left).view(np.int8)
    needed = np.ones(len(outline), bool)
    needed[1:-1] = abs(side[:-2] + side[1:-1] + side[2:]) < 3
    return outline[needed]


def confined(outline: Outline, frame: pygame.Rect, *, closed: bool) -> Outline:
    """The same inside the frame; what lay outside runs along its edge."""
    for edge in (frame.right, frame.bottom, -frame.left, -frame.top):
        beyond = outline.real > edge
        if beyond.any():
            outline = _cut(outline, beyond, edge, closed)
        outline = outline * -1j  # so that the next edge is the right-hand one
    return outline


def _cut(outline: Outline, beyond: NDArray[np.bool_], edge: int, closed: bool) -> Outline:
    """Each run of points that are `beyond` the edge gives way to where the outline crosses it."""
    pieces, start = [], 0
    crossings = (np.flatnonzero(beyond[1:] != beyond[:-1]) + 1).tolist()
    for at in [0, *crossings] if closed and beyond[0] != beyond[-1] else crossings:
        last, point = outline[at - 1], outline[at]
        if beyond[at]:
            pieces.append(outline[start:at])
        pieces.append(np.array([last + (point - last) * (edge - last.real) / (point.real - last.real)]))
        start = at
    return np.concatenate([*pieces, outline[:0] if beyond[-1] else outline[start:]])
