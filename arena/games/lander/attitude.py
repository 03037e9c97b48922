"""Working the rotation thrusters, for house bots and people alike. `pulse` is the level's `thrusters`."""

import math

from arena.games.lander.state import Lander, Rotation

SPIN_TOLERANCE = 0.8  # of a pulse: over half, or the thrusters would never rest
SPIN_BRAKING = 0.7  # of a pulse
SPIN_A_RADIAN = 0.16  # close to the angle, where braking hard would overshoot


def spin_to(lander: Lander, spin: float, pulse: float) -> Rotation:
    shortfall = spin - lander.spin
    return "off" if abs(shortfall) < SPIN_TOLERANCE * pulse else "ccw" if shortfall > 0 else "cw"


def turn_to(lander: Lander, angle: float, pulse: float) -> Rotation:
    """Spin as fast as can still be stopped in time. This also unwinds a full turn, as a landing needs."""
    gap = angle - lander.angle
    spin = min(math.sqrt(2 * SPIN_BRAKING * pulse * abs(gap)), SPIN_A_RADIAN * abs(gap))
    return spin_to(lander, math.copysign(spin, gap), pulse)
