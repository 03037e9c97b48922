"""The dusk that the flocks fly in."""

from math import tau

from arena.engine.palette import EDGE, MIST, NIGHT
from arena.engine.scene import Disc, Layer, Path, Rect, Shape, Sprite, Stage, Text
from arena.games.boids.level import Setup
from arena.games.boids.rules.ball import PITCH_RADIUS, nests

SKY = ("#080b1c", "#1a1436")
ROCK_ART_WIDTH = 2.2  # in radii


def stage(setup: Setup) -> Stage:
    shapes: list[Shape] = [
        Sprite(art="boids/dusk", x=0.5, y=0.5, size=1),
        Path(points=[(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], paint=EDGE, width=0.003),
        *_pitch(setup),
        *_rocks(setup),
    ]
    return Stage(bounds=Rect(0, 0, 1, 1), sky=SKY, stars=True, layers=[Layer(shapes)])


def _rocks(setup: Setup) -> list[Shape]:
    random = setup.random("rock art")
    return [
        Sprite(
            art="boids/rock",
            x=rock.x,
            y=rock.y,
            size=ROCK_ART_WIDTH * rock.radius,
            angle=random.random() * tau / 8,
        )
        for rock in setup.level.rocks
    ]


def _pitch(setup: Setup) -> list[Shape]:
    if setup.level.ball is None:
        return []
    shapes: list[Shape] = [
        Disc(x=0.5, y=0.5, radius=PITCH_RADIUS, paint=f"{NIGHT}55"),
        Disc(x=0.5, y=0.5, radius=PITCH_RADIUS, outline=0.004, paint=f"{MIST}99"),
        Disc(x=0.5, y=0.5, radius=0.08, outline=0.002, paint=f"{MIST}55"),
    ]
    for seat, nest in enumerate(nests(setup.level.ball, setup.seats)):
        shapes.append(Sprite(art="boids/nest", x=nest.x, y=nest.y, size=2 * nest.radius, paint=seat))
        shapes.append(Text(text=str(seat + 1), x=nest.x, y=nest.y, size=0.7 * nest.radius, paint=seat))
    return shapes
