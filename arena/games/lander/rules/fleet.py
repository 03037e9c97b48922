"""Every lander's body, read in one call. Read one by one, 400 make a step half as long again."""

from struct import iter_unpack

import pymunk
from pymunk.batch import BodyFields, Buffer, get_space_bodies

from arena.games.lander.rules.craft import Craft

BATCH_FROM = 3  # for fewer landers, the call costs more than it saves

_MOTION_AND_ID = BodyFields.ANGLE | BodyFields.POSITION | BodyFields.VELOCITY | BodyFields.BODY_ID


class Fleet:
    def __init__(self, space: pymunk.Space, crafts: list[Craft]) -> None:
        self._space = space
        self._crafts = {craft.body.id: craft for craft in crafts}
        self._buffer = Buffer()

    def follow_bodies(self) -> None:
        buffer, crafts = self._buffer, self._crafts
        if len(crafts) < BATCH_FROM:
            for craft in crafts.values():
                craft.follow_body()
            return
        buffer.clear()
        get_space_bodies(self._space, _MOTION_AND_ID, buffer)
        ids, motions = iter_unpack("P", buffer.int_buf()), iter_unpack("5d", buffer.float_buf())
        for (body_id,), motion in zip(ids, motions, strict=True):
            if body_id in crafts:  # the space's static body is not
                crafts[body_id].follow(motion)
