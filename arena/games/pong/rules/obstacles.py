"""What party levels put in the ball's way. pymunk's solver works out every bounce."""

from math import pi
from random import Random

import pymunk

from arena.games.pong import state
from arena.games.pong.level import LANE, PUCK_TOP_SPEED, Brick, Bumper, Level, Round, Spinner
from arena.games.pong.rules.contacts import BEYOND, Kind, box, marked, walls

PUCK_MASS = 3  # the ball's is 1
PUCK_DRIFT = 0.6  # its speed at the start
SPINNER_MASS = 40
SPINNER_RECOVERY_STEPS = 15  # its motor takes this long to bring it from rest to full speed
LIT_STEPS = 8

Obstacle = Bumper | Spinner | Round | Brick


class Obstacles:
    def __init__(self, space: pymunk.Space, level: Level, random: Random) -> None:
        self.by_shape: dict[pymunk.Shape, Obstacle] = {}
        self._space = space
        self._lit_steps = {self._add_bumper(bumper): 0 for bumper in level.bumpers}
        self._spinners = [self._add_spinner(spinner, random) for spinner in level.spinners]
        self._pucks = [self._add_puck(puck, random) for puck in level.pucks]
        self._standing = {self._add_brick(brick): True for brick in level.bricks()}
        if level.pucks:
            self._fence_in(level)

    def settle(self) -> None:
        """Dim the bumpers, and take from the pucks what would let the ball pass through one."""
        self._lit_steps = {shape: max(0, steps - 1) for shape, steps in self._lit_steps.items()}
        for body in self._pucks:
            velocity = body.velocity
            if velocity.length > PUCK_TOP_SPEED:
                body.velocity = velocity.scale_to_length(PUCK_TOP_SPEED)

    def strike(self, shape: pymunk.Shape) -> str:
        """Light a bumper or break a brick, and name the event."""
        if shape in self._lit_steps:
            self._lit_steps[shape] = LIT_STEPS
            return "bumper"
        if self._standing.get(shape):
            self._standing[shape] = False
            self._space.remove(shape)
            return "brick"
        return "knock"

    def rebuild(self) -> None:
        self._space.add(*(shape for shape, stands in self._standing.items() if not stands))
        self._standing = dict.fromkeys(self._standing, True)

    def snapshot(self) -> state.Obstacles:
        return state.Obstacles(
            tuple(body.angle for body in self._spinners),
            tuple((x, y) for x, y in (body.position for body in self._pucks)),
            tuple(self._standing.values()),
            tuple(steps > 0 for steps in self._lit_steps.values()),
        )

    def _add(self, obstacle: Obstacle, shape: pymunk.Shape, kind: Kind = Kind.FIXTURE) -> pymunk.Shape:
        self.by_shape[shape] = obstacle
        self._space.add(marked(shape, kind))
        return shape

    def _add_bumper(self, bumper: Bumper) -> pymunk.Shape:
        return self._add(bumper, pymunk.Circle(self._space.static_body, bumper.radius, (bumper.x, bumper.y)))

    def _add_brick(self, brick: Brick) -> pymunk.Shape:
        left, top = brick.x - brick.width / 2, brick.y - brick.height / 2
        return self._add(
            brick, box(self._space.static_body, left, top, left + brick.width, top + brick.height)
        )

    def _add_spinner(self, spinner: Spinner, random: Random) -> pymunk.Body:
        rounding = spinner.thickness / 2
        tip = max(1.0, spinner.radius - rounding)
        body = pymunk.Body(
            SPINNER_MASS, pymunk.moment_for_segment(SPINNER_MASS, (-tip, 0), (tip, 0), rounding)
        )
        body.position = spinner.x, spinner.y
        body.angle = random.uniform(0, pi)
        body.angular_velocity = spinner.spin
        motor = pymunk.SimpleMotor(body, self._space.static_body, spinner.spin)
        motor.max_force = body.moment * abs(spinner.spin) / SPINNER_RECOVERY_STEPS
        self._space.add(body, motor, pymunk.PivotJoint(body, self._space.static_body, body.position))
        self._add(spinner, pymunk.Segment(body, (-tip, 0), (tip, 0), rounding))
        return body

    def _add_puck(self, puck: Round, random: Random) -> pymunk.Body:
        body = pymunk.Body(PUCK_MASS, float("inf"))
        body.position = puck.x, puck.y
        body.velocity = pymunk.Vec2d.from_polar(PUCK_DRIFT, random.uniform(-pi, pi))
        self._space.add(body)
        self._add(puck, pymunk.Circle(body, puck.radius), Kind.PUCK)
        return body

    def _fence_in(self, level: Level) -> None:
        """Keep the pucks out of the paddles' lanes."""
        walls(self._space, level, Kind.FENCE, skin=0)
        lane = level.court.width * LANE
        for left in (lane - BEYOND, level.court.width - lane):
            fence = box(self._space.static_body, left, -BEYOND, left + BEYOND, level.court.height + BEYOND)
            self._space.add(marked(fence, Kind.FENCE))
