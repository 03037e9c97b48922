"""Pong's level files and settings. Lengths are pixels, and speeds are pixels a step."""

from typing import Annotated

from msgspec import Meta

from arena.engine import setup
from arena.engine.guide import Skill
from arena.engine.setup import Section

STEP_MS = 20
STEPS_A_SECOND = 1000 // STEP_MS
MAX_OBSTACLES = 120
BRICK_GAP = 4
LANE = 0.15  # the share of the court's width at each end that stays clear, for the paddle and the serve
PUCK_TOP_SPEED = 2.5

Place = Annotated[float, Meta(ge=0, le=2000)]
Size = Annotated[float, Meta(ge=8, le=200)]


class Court(Section, frozen=True, kw_only=True):
    width: Annotated[int, Meta(ge=400, le=2000)] = 640
    height: Annotated[int, Meta(ge=300, le=2000)] = 480
    tick_interval: Annotated[int, Meta(ge=1, le=1000)] = 30  # only told to bots; a step is always STEP_MS


class Paddles(Section, frozen=True, kw_only=True):
    width: Annotated[int, Meta(ge=4, le=20)] = 10
    height: Annotated[int, Meta(ge=20, le=140)] = 50
    speed: Annotated[float, Meta(ge=0.5, le=15)] = 2.0
    curve: Annotated[float, Meta(ge=50, le=5000)] = 200.0  # the smaller, the more an edge turns the ball


class Ball(Section, frozen=True, kw_only=True):
    radius: Annotated[int, Meta(ge=2, le=16)] = 5
    serve_speed: Annotated[float, Meta(ge=1, le=20)] = 3.0
    gain: Annotated[float, Meta(ge=0.05, le=3)] = 0.3  # with each return
    top_speed: Annotated[float, Meta(ge=4, le=200)] = 200.0


class Missiles(Section, frozen=True, kw_only=True):
    stock: Annotated[int, Meta(ge=0, le=5)] = 3  # 0 leaves missiles out
    every_seconds: Annotated[int, Meta(ge=1, le=600)] = 10
    speed: Annotated[float, Meta(ge=2, le=16)] = 8.0


class Round(Section, frozen=True, kw_only=True):
    x: Place
    y: Place
    radius: Size


class Bumper(Round, frozen=True, kw_only=True):
    kick: Annotated[float, Meta(ge=0, le=3)] = 0.4  # the speed that it adds


class Spinner(Round, frozen=True, kw_only=True):
    """A bar that reaches `radius` from its hub on both sides."""

    thickness: Annotated[float, Meta(ge=8, le=40)] = 18.0
    spin: Annotated[float, Meta(ge=-0.2, le=0.2)] = 0.03  # radians a step, clockwise


class Brick(Section, frozen=True, kw_only=True):
    x: Place
    y: Place
    width: Size = 18.0
    height: Size = 44.0
    prize: bool = False  # gives a missile to whoever sent the ball


class Stack(Brick, frozen=True, kw_only=True):
    """Bricks above each other, centred on (x, y)."""

    count: Annotated[int, Meta(ge=1, le=MAX_OBSTACLES)] = 1


class Level(setup.Level, frozen=True, kw_only=True):
    points: Annotated[int, Meta(ge=1, le=21)] = 1
    minutes: Annotated[int, Meta(ge=1, le=30)] = 10
    tiebreak_seconds: Annotated[int, Meta(ge=0, le=50)] = 0  # the last ones, played only at an equal score
    classic_states: bool = False  # leaves out the keys that the original never sent
    easy_keeps_close: bool = False  # that house bot tries harder while behind, and eases off while ahead
    court: Court = Court()
    paddles: Paddles = Paddles()
    ball: Ball = Ball()
    missiles: Missiles = Missiles()
    bumpers: Annotated[tuple[Bumper, ...], Meta(max_length=MAX_OBSTACLES)] = ()
    spinners: Annotated[tuple[Spinner, ...], Meta(max_length=MAX_OBSTACLES)] = ()
    pucks: Annotated[tuple[Round, ...], Meta(max_length=MAX_OBSTACLES)] = ()
    stacks: Annotated[tuple[Stack, ...], Meta(max_length=MAX_OBSTACLES)] = ()

    def __post_init__(self) -> None:
        if self.ball.serve_speed > self.ball.top_speed:
            raise ValueError("ball.serve_speed is above ball.top_speed; lower it")
        bricks = sum(stack.count for stack in self.stacks)
        if len(self.bumpers + self.spinners + self.pucks) + bricks > MAX_OBSTACLES:
            raise ValueError(f"a level may have {MAX_OBSTACLES} bumpers, spinners, pucks and bricks in all")
        if self.has_obstacles:
            self._check_places()
            self._check_top_speed()

    @property
    def seats(self) -> range:
        return range(2, 3)

    @property
    def seconds(self) -> int:
        """After these, whoever is ahead wins."""
        return self.minutes * 60 - self.tiebreak_seconds

    @property
    def has_obstacles(self) -> bool:
        return bool(self.bumpers or self.spinners or self.pucks or self.stacks)

    @property
    def is_party(self) -> bool:
        """Whether a bot is told more than the original's messages hold."""
        physics = (self.paddles.speed, self.paddles.curve, self.ball.gain, self.ball.top_speed)
        differs = self.points > 1 or self.has_obstacles or physics != _CLASSIC_PHYSICS
        return differs and not self.classic_states

    @property
    def paddle_travel(self) -> int:
        """The y of a paddle's top edge when it stands on the bottom wall."""
        return self.court.height - self.paddles.height

    @property
    def face(self) -> int:
        """How far the ball's centre is from the end of the court when it meets a paddle."""
        return self.paddles.width + self.ball.radius

    def bricks(self) -> list[Brick]:
        return [
            Brick(
                x=stack.x,
                y=stack.y + (row - (stack.count - 1) / 2) * (stack.height + BRICK_GAP),
                width=stack.width,
                height=stack.height,
                prize=stack.prize,
            )
            for stack in self.stacks
            for row in range(stack.count)
        ]

    def _check_places(self) -> None:
        left, right = self.court.width * LANE, self.court.width * (1 - LANE)
        extents = [(it.x, it.y, it.radius, it.radius) for it in self.bumpers + self.spinners + self.pucks]
        extents += [(it.x, it.y, it.width / 2, it.height / 2) for it in self.bricks()]
        for x, y, across, down in extents:
            if not (left + across <= x <= right - across and down <= y <= self.court.height - down):
                raise ValueError(
                    f"move the obstacle at x = {x:g}, y = {y:g}: all of it must lie between x = {left:g} "
                    f"and {right:g}, and between y = 0 and {self.court.height}"
                )

    def _check_top_speed(self) -> None:
        """In one step the ball's centre must not reach the middle of anything, or it comes out behind."""
        depths = [bumper.radius for bumper in self.bumpers]
        depths += [puck.radius - PUCK_TOP_SPEED for puck in self.pucks]
        depths += [bar.thickness / 2 - abs(bar.spin) * bar.radius for bar in self.spinners]
        depths += [min(stack.width, stack.height) / 2 for stack in self.stacks]
        safe = self.ball.radius + min(depths)
        if self.ball.top_speed > safe:
            raise ValueError(
                f"the ball could pass through an obstacle; set ball.top_speed to {int(safe)} or less, "
                "or make the ball larger, the obstacles thicker or the spinners slower"
            )


_CLASSIC_PHYSICS = (Paddles().speed, Paddles().curve, Ball().gain, Ball().top_speed)


class Settings(setup.Settings, frozen=True, kw_only=True):
    practice: Skill = "medium"  # the house bot that a plain `join` meets
    grace: Annotated[int, Meta(ge=0, le=1000)] = 5  # messages past the limit that only bring a warning

    @property
    def tick_seconds(self) -> float:
        return STEP_MS / 1000


Setup = setup.Setup[Level, Settings]
