"""One lander in flight. Each method is a stage of the tick."""

import math
from collections.abc import Sequence

import pymunk

from arena.games.lander.site import Start
from arena.games.lander.state import Command, Engine, Lander

GRAVITY = 0.01
THRUST: dict[Engine, float] = {"off": 0.0, "half": 0.035 * 0.6, "full": 0.035}
ENGINE_FUEL: dict[Engine, float] = {"off": 0.0, "half": 0.45, "full": 1.0}
ROTATION_FUEL = 0.15
SPIN_DRAG = 0.0001

CORNERS = ((-6.0, -8.0), (-5.0, 8.0), (5.0, 8.0), (6.0, -8.0))  # in the order that they are tested
LEGS = 8.0  # from the centre down to the feet
REACH = 10.0  # from the centre to the farthest corner
MASS = 1.0
_MOMENT = pymunk.moment_for_poly(MASS, CORNERS)

Motion = tuple[float, float, float, float, float]  # angle, x, y, vx, vy


class Craft:
    """A body in the space, and the `Lander` that reports on it."""

    __slots__ = ("body", "lander", "seat")

    def __init__(self, seat: int, start: Start, fuel: float) -> None:
        self.seat = seat
        self.lander = Lander(*start.position, *start.velocity, start.angle, fuel + start.spare_fuel)
        self.body = pymunk.Body(MASS, _MOMENT)
        self.body.position, self.body.velocity, self.body.angle = start.position, start.velocity, start.angle

    def obey(self, commands: Sequence[Command]) -> None:
        lander = self.lander
        if lander.crashed or not lander.fuel:
            lander.engine = lander.rotation = "off"
            return
        for command in commands:
            lander.engine = command.engine or lander.engine
            lander.rotation = command.rotation or lander.rotation
            lander.by_hand = command.by_hand

    def turn(self, pulse: float) -> None:
        lander = self.lander
        spin = lander.spin
        if lander.rotation != "off":
            spin += pulse if lander.rotation == "ccw" else -pulse
        elif spin:
            spin = 0.0 if abs(spin) < SPIN_DRAG else spin - math.copysign(SPIN_DRAG, spin)
        else:
            return
        self.body.angular_velocity = lander.spin = spin

    def thrust(self, wind: float, weightless: bool) -> None:
        """Push along the angle that the coming step turns it to, and pay for the tick in fuel."""
        lander = self.lander
        power = THRUST[lander.engine]
        if power or wind or weightless:
            angle = lander.angle + lander.spin
            # The original adds thrust before gravity. Rounding as that sum does keeps the last digit its own.
            across, up = -power * math.sin(angle), lander.vy + power * math.cos(angle) - lander.vy
            self.body.force = (across, up + GRAVITY) if weightless else (across + wind, up)
        fuel = lander.fuel - ENGINE_FUEL[lander.engine]
        if lander.rotation != "off":
            fuel -= ROTATION_FUEL
        lander.fuel = fuel if fuel > 0.0 else 0.0

    def follow_body(self) -> None:
        body = self.body
        self.follow((body.angle, *body.position, *body.velocity))

    def follow(self, motion: Motion) -> None:
        lander = self.lander
        lander.angle, lander.x, lander.y, lander.vx, lander.vy = motion
        if not -math.tau < lander.angle < math.tau:
            self.body.angle = lander.angle = math.fmod(lander.angle, math.tau)
