"""Many bodies, read and written as one array."""

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_MOTION = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY
_MOTION_AND_ID = _MOTION | batch.BodyFields.BODY_ID


class Crowd:
    """Bodies of a space, in the order they were added, with a row (x, y, vx, vy) for each.

    pymunk's batch calls cover a whole space in an order of its own, which changes as bodies come and go.
    """

    def __init__(self, space: pymunk.Space) -> None:
        self.bodies: list[pymunk.Body] = []
        self._space = space
        self._ids: list[int] = []
        self._space_ids = b""
        self._rows = np.empty(0, np.intp)
        self._reader = batch.Buffer()
        self._writer = batch.Buffer()

    def __len__(self) -> int:
        return len(self.bodies)

    def add(self, body: pymunk.Body, *shapes: pymunk.Shape) -> None:
        self._space.add(body, *shapes)
        self.bodies.append(body)
        self._ids.append(body.id)
        self._space_ids = b""

    def remove(self, gone: Mask) -> None:
        for row in np.flatnonzero(gone)[::-1].tolist():
            body = self.bodies.pop(row)
            del self._ids[row]
            self._space.remove(*body.shapes, body)

    def read(self) -> Floats:
        return self._read_space().take(self._rows, axis=0)

    def write(self, motion: Floats) -> None:
        everything = self._read_space()
        everything[self._rows] = motion
        self._writer.set_float_buf(everything)
        batch.set_space_bodies(self._space, _MOTION, self._writer)

    def _read_space(self) -> Floats:
        self._reader.clear()
        batch.get_space_bodies(self._space, _MOTION_AND_ID, self._reader)
        space_ids = bytes(self._reader.int_buf())
        if space_ids != self._space_ids:
            self._space_ids = space_ids
            ids = np.frombuffer(space_ids, np.uintp)
            order = ids.argsort()
            self._rows = order[ids.searchsorted(np.array(self._ids, np.uintp), sorter=order)]
        return np.frombuffer(self._reader.float_buf()).reshape(-1, 4)
