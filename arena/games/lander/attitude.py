"""Working the rotation thrusters, for house bots and people alike."""

import math

from arena.games.lander.rules.craft import SPIN_UP
from arena.games.lander.state import Lander, Rotation

SPIN_TOLERANCE = 0.8 * SPIN_UP  # over half a pulse, or the thrusters would never rest
SPIN_BRAKING = 0.7 * SPIN_UP
SPIN_A_RADIAN = 0.16  # close to the angle, where braking hard would overshoot


def spin_to(lander: Lander, spin: float) -> Rotation:
    shortfall = spin - lander.spin
    return "off" if abs(shortfall) < SPIN_TOLERANCE else "ccw" if shortfall > 0 else "cw"


def turn_to(lander: Lander, angle: float) -> Rotation:
    """Spin as fast as can still be stopped in time. This also unwinds a full turn, as a landing needs."""
    gap = angle - lander.angle
    return spin_to(
        lander, math.copysign(min(math.sqrt(2 * SPIN_BRAKING * abs(gap)), SPIN_A_RADIAN * abs(gap)), gap)
    )
