"""A snapshot as shapes and cards."""

from cmath import rect
from collections.abc import Iterator
from math import ceil, sqrt, tau

import numpy as np

from arena.engine.palette import FIRE
from arena.engine.scene import Card, Disc, Gauge, Path, Scene, Shape, Sprite, Swarm, Tag
from arena.engine.text import minutes_and_seconds
from arena.games.boids.colours import FOOD
from arena.games.boids.flocking import GOLDEN_ANGLE
from arena.games.boids.level import MAX_SCORED_TEAMS, MAX_TEAMS, TICK_SECONDS, Level, Setup
from arena.games.boids.state import Field, Flock, Lure, Patch, Snapshot

LARGEST_DART, SMALLEST_DART = 0.018, 0.007
DART_AREA = 0.2  # shared by all the boids, so that a crowded sky has finer grain
SEEDS = 24  # drawn in a full patch
_SEED_PLACES = [rect(0.8 * sqrt((n + 0.5) / SEEDS), n * GOLDEN_ANGLE) for n in range(SEEDS)]
SEED_RADIUS = 0.085  # in patch radii
RIM_WIDTH = 0.005
RIM_NOTCHES = 60  # a rim that changes less often is drawn afresh less often
_RIM_STEPS = np.linspace(0, 1, 40)
LURE_SIZE, HAWK_SIZE = 0.05, 0.085
LABEL_LIFT = 0.07  # clear of the flock, and of the patch that it is eating
LOW_FLOCK = 0.5

# Shapes' keys. A lure's is its seat.
_BALL_KEY = MAX_TEAMS
_FIRST_HAWK_KEY = _BALL_KEY + 1


def scene(setup: Setup, snapshot: Snapshot) -> Scene:
    flocks = {seat: flock for seat, flock in enumerate(snapshot.flocks) if flock and flock.size}
    total = sum(flock.size for flock in flocks.values())
    dart = min(LARGEST_DART, max(SMALLEST_DART, sqrt(DART_AREA / max(1, total))))
    shapes: list[Shape] = [shape for patch in snapshot.field.food for shape in _patch(patch)]
    shapes += (
        Swarm(key=seat, darts=flock.boids[:, :3].astype("<f4").tobytes(), size=dart, paint=seat)
        for seat, flock in flocks.items()
    )
    shapes += _hawks_and_ball(snapshot.field)
    shapes += (shape for seat, lure in enumerate(snapshot.lures) if lure for shape in _lure(seat, lure))
    shapes += (_label(seat, flock, snapshot.lures[seat]) for seat, flock in flocks.items())
    return Scene(shapes=shapes, cards=_cards(setup.level, snapshot), status=_status(snapshot, total))


def _patch(patch: Patch) -> Iterator[Shape]:
    """Its seeds vanish from the outside in, and its rim, which no flock hides, runs down like a clock."""
    left = patch.amount / patch.full
    yield Sprite(art="boids/patch", x=patch.x, y=patch.y, size=2 * patch.radius)
    sweep = tau * ceil(left * RIM_NOTCHES) / RIM_NOTCHES
    rim = patch.place - 1j * patch.radius * np.exp(1j * sweep * _RIM_STEPS)
    yield Path(
        points=list(zip(rim.real.tolist(), rim.imag.tolist(), strict=True)), paint=FOOD, width=RIM_WIDTH
    )
    for offset in _SEED_PLACES[: ceil(SEEDS * left)]:
        place = patch.place + patch.radius * offset
        yield Disc(x=place.real, y=place.imag, radius=SEED_RADIUS * patch.radius, paint=FOOD)


def _hawks_and_ball(field: Field) -> Iterator[Shape]:
    if ball := field.ball:
        size = 2 * ball.radius
        yield Sprite(
            art="boids/ball",
            key=_BALL_KEY,
            x=ball.x,
            y=ball.y,
            size=size,
            angle=ball.angle,
            paint=FOOD,
            glow=size,
            trail=0.4,
        )
    for key, hawk in enumerate(field.hawks, _FIRST_HAWK_KEY):
        yield Sprite(
            art="boids/hawk",
            key=key,
            x=hawk.x,
            y=hawk.y,
            size=HAWK_SIZE,
            angle=hawk.heading,
            paint=FIRE,
            glow=HAWK_SIZE * 0.7 * hawk.hunting,
            opacity=1 if hawk.hunting else 0.6,
        )


def _lure(seat: int, lure: Lure) -> Iterator[Shape]:
    if lure.post:
        yield Sprite(art="boids/post", x=lure.post.x, y=lure.post.y, size=LURE_SIZE, paint=seat)
    art, size = ("boids/scatter", 2 * LURE_SIZE) if lure.scattering else ("boids/lure", LURE_SIZE)
    yield Sprite(art=art, key=seat, x=lure.x, y=lure.y, size=size, paint=seat, glow=LURE_SIZE, trail=0.3)


def _label(seat: int, flock: Flock, lure: Lure | None) -> Tag:
    """Over the lure, or else the flock's first boid: the middle of a divided flock is empty sky."""
    place = lure.place - 0.5j * LURE_SIZE if lure else complex(flock.places[0]) - 1j * LABEL_LIFT
    return Tag(key=seat, seat=seat, x=place.real, y=max(0, place.imag), paint=seat)


def _cards(level: Level, snapshot: Snapshot) -> list[Card]:
    if level.endless:
        flying = [(seat, flock) for seat, flock in enumerate(snapshot.flocks) if flock]
        return [Card(seat, f"{flock.size:,}") for seat, flock in flying[:MAX_SCORED_TEAMS]]
    eaten = sum(flock.score for flock in snapshot.flocks if flock)
    return [
        Card(seat, str(int(flock.score)), _gauges(level, flock, eaten), out=not flock.size)
        if flock
        else Card(seat, out=True)
        for seat, flock in enumerate(snapshot.flocks)
    ]


def _gauges(level: Level, flock: Flock, eaten: float) -> list[Gauge]:
    if level.ball:
        needed = level.ball.goals_to_win
        gauges = [Gauge("Goals", f"{flock.score:.0f} of {needed}", flock.score / needed)]
    else:
        share = flock.score / eaten if eaten else 0.0
        gauges = [Gauge("Food", f"{share:.0%}", share)]
    if level.hawks:
        alive = flock.size / level.flock
        gauges.append(Gauge("Flock", str(flock.size), alive, alive < LOW_FLOCK))
    return gauges


def _status(snapshot: Snapshot, boids: int) -> str:
    if snapshot.ticks_left is None:
        return f"{boids:,} boids"
    return minutes_and_seconds(ceil(snapshot.ticks_left * TICK_SECONDS))
