"""Keys of the shapes that glide."""

from enum import IntEnum


class Key(IntEnum):
    """Each kind adds its own numbers. Missiles, which have no end of them, come last."""

    BALL = 0
    BALL_CORE = 200
    PADDLE = 400
    PADDLE_CORE = 600
    SPINNER = 800
    SPINNER_CORE = 1000
    PUCK = 1200
    MISSILE = 1400
