"""Scenes with no more digits and darts than a phone can show, which compress to a fraction of the size."""

import math
from functools import cache

import numpy as np
from msgspec.structs import fields, replace
from numpy.typing import NDArray

from arena.engine.scene import Card, Path, Placed, Scene, Shape, Stage, Swarm

MAX_DARTS = 900
_STEPS = 1000  # at least, across what a phone shows
_DART_STEPS = 400
_HEADING_STEP = 1 / 8
_NOT_LENGTHS = ("angle", "opacity", "trail")
_FINE = 100  # steps in a radian, a second, or all of an opacity or a gauge


def coarse(scene: Scene, stage: Stage) -> Scene:
    span = stage.close_up or min(stage.bounds.width, stage.bounds.height)
    grain = 10 ** max(0, math.ceil(math.log10(_STEPS / span)))
    darts = sum(len(_poses(shape)) for shape in scene.shapes if isinstance(shape, Swarm))
    every = max(1, math.ceil(darts / MAX_DARTS))
    shapes = [
        _swarm(shape, span, every) if isinstance(shape, Swarm) else _shape(shape, grain)
        for shape in scene.shapes
    ]
    return replace(scene, shapes=shapes, cards=[coarse_card(card) for card in scene.cards])


def coarse_card(card: Card) -> Card:
    gauges = [replace(each, fill=each.fill and round(each.fill * _FINE) / _FINE) for each in card.gauges]
    return replace(card, gauges=gauges)


def _shape(shape: Shape, grain: int) -> Shape:
    if isinstance(shape, Path):
        points = [(round(x * grain) / grain, round(y * grain) / grain) for x, y in shape.points]
        return replace(shape, points=points)
    if isinstance(shape, Placed):
        rounded = {
            name: round(value * steps) / steps or value  # at zero, a thin ring would fill
            for name, steps in _numbers(type(shape), grain)
            if (value := getattr(shape, name)) % 1
        }
        return replace(shape, **rounded)
    return shape


@cache
def _numbers(kind: type[Placed], grain: int) -> list[tuple[str, int]]:
    """Its fields that are floats, each with the steps that it has in a unit."""
    names = [field.name for field in fields(kind) if field.type is float]
    return [(name, _FINE if name in _NOT_LENGTHS else grain) for name in names]


def _swarm(swarm: Swarm, span: float, every: int) -> Swarm:
    """Steps that are powers of two leave most of a float's bits zero."""
    step = 2 ** math.floor(math.log2(span / _DART_STEPS))
    steps = np.array([step, step, _HEADING_STEP])
    darts = np.rint(_poses(swarm)[::every] / steps) * steps
    return replace(swarm, darts=darts.astype("<f4").tobytes())


def _poses(swarm: Swarm) -> NDArray[np.float32]:
    return np.frombuffer(swarm.darts, "<f4").reshape(-1, 3)
