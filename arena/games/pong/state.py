"""What goes into Pong's world, and what comes out. Seat 0 is on the left."""

from msgspec import Struct


class Steer(Struct, frozen=True, array_like=True, tag=True, gc=False):
    direction: float  # from -1, full speed up, to 1


class Launch(Struct, frozen=True, array_like=True, tag=True, gc=False):
    pass


Command = Steer | Launch


class Side(Struct, frozen=True, array_like=True, gc=False):
    y: float  # the paddle's top edge
    direction: float
    stock: int  # of missiles
    points: int


class Missile(Struct, frozen=True, array_like=True, gc=False):
    number: int  # counts from 1 through the match
    seat: int
    x: float
    y: float


class Obstacles(Struct, frozen=True, array_like=True, gc=False):
    """Each in the level's order."""

    spinners: tuple[float, ...] = ()  # their angles
    pucks: tuple[tuple[float, float], ...] = ()
    bricks: tuple[bool, ...] = ()  # whether each stands
    lit: tuple[bool, ...] = ()  # whether each bumper has just been hit


class Snapshot(Struct, frozen=True, array_like=True, gc=False):
    tick: int
    sides: tuple[Side, Side]
    ball: tuple[float, float, float, float]  # x, y, vx, vy
    sender: int  # who served or returned it last
    serving: bool  # between points
    missiles: tuple[Missile, ...]
    obstacles: Obstacles
    # The level's, for the controls, which see nothing but a snapshot.
    paddle_speed: float
    paddle_travel: int
