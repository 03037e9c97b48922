"""Where things are between two scenes."""

import math

import numpy as np
from numpy.typing import NDArray

from arena.engine.scene import Box, Placed, Rect, Scene, Sprite, Swarm

Pose = tuple[float, float, float]  # x, y and angle
Darts = NDArray[np.float32]  # a row for each pose

JUMP = 0.25  # of the stage


def pose_of(shape: Placed) -> Pose:
    return shape.x, shape.y, shape.angle if isinstance(shape, Sprite | Box) else 0.0


class Glide:
    """Each glide starts from where the thing was last seen, so that an early frame makes no jerk."""

    def __init__(self, bounds: Rect) -> None:
        self._jump = (bounds.width * JUMP, bounds.height * JUMP)
        self._began = 0.0
        self._seconds = 0.0
        self._left = 0.0  # the share of the way that is still to go
        # Each has its goal, and how far that is from its start.
        self._shapes: dict[tuple[type, int], tuple[Pose, Pose]] = {}
        self._swarms: dict[int, tuple[Darts, Darts]] = {}

    def aim(self, scene: Scene, now: float, seconds: float) -> list[tuple[Placed, Pose]]:
        """Returns the shapes that glide, each with its pose in the last scene."""
        self.seek(now)
        shapes, swarms = {}, {}
        gliding: list[tuple[Placed, Pose]] = []
        for shape in scene.shapes:
            if isinstance(shape, Swarm):
                swarms[shape.key] = self._swarm_course(shape)
            elif isinstance(shape, Placed) and shape.key is not None:
                key, goal, way = (type(shape), shape.key), pose_of(shape), (0.0, 0.0, 0.0)
                if (last := self._shapes.get(key)) and self._is_near(last[0], goal):
                    x, y, angle = self._along(*last)
                    way = (goal[0] - x, goal[1] - y, math.remainder(goal[2] - angle, math.tau))
                    gliding.append((shape, last[0]))
                shapes[key] = goal, way
        self._shapes, self._swarms, self._began, self._seconds = shapes, swarms, now, seconds
        return gliding

    def seek(self, now: float) -> None:
        self._left = min(1.0, max(0.0, 1 - (now - self._began) / self._seconds)) if self._seconds > 0 else 0.0

    def pose(self, shape: Placed) -> Pose:
        if shape.key is None or (course := self._shapes.get((type(shape), shape.key))) is None:
            return pose_of(shape)
        return self._along(pose_of(shape), course[1])

    def darts(self, swarm: Swarm) -> Darts:
        goal, way = self._swarms.get(swarm.key) or self._swarm_course(swarm)
        return goal - way * np.float32(self._left)

    def _along(self, goal: Pose, way: Pose) -> Pose:
        left = self._left
        return goal[0] - way[0] * left, goal[1] - way[1] * left, goal[2] - way[2] * left

    def _is_near(self, one: Pose, other: Pose) -> bool:
        return abs(one[0] - other[0]) <= self._jump[0] and abs(one[1] - other[1]) <= self._jump[1]

    def _swarm_course(self, swarm: Swarm) -> tuple[Darts, Darts]:
        goal = np.frombuffer(swarm.darts, "<f4").reshape(-1, 3)
        last = self._swarms.get(swarm.key)
        if last is None or len(last[0]) != len(goal):
            return goal, np.zeros_like(goal)
        way = goal - self.darts(swarm)
        way[:, 2] -= np.rint(way[:, 2] / math.tau) * math.tau
        way[(abs(way[:, 0]) > self._jump[0]) | (abs(way[:, 1]) > self._jump[1])] = 0
        return goal, way
