"""The field, and the light of a sun that stands still."""

from cmath import rect
from math import tau

from arena.engine.palette import EDGE, FIRE
from arena.engine.scene import Disc, Layer, Path, Rect, Sprite, Stage
from arena.games.orbit.level import OrbitSetup

SKY = ("#070a1c", "#120d2b")
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
MARGIN = 0.05
RINGS = (0.3, 0.5, 0.7, 0.9)
RING_POINTS = 96
SPOKES = 12
CLOSE_UP = 1.6


def stage(setup: OrbitSetup) -> Stage:
    width, suns = setup.level.width, setup.level.suns

    def point(radius: float, share: float) -> tuple[float, float]:
        on_circle = rect(radius, tau * share)
        return round(on_circle.real * width, 4), round(on_circle.imag, 4)

    rings = [
        Path(
            points=[point(radius, n / RING_POINTS) for n in range(RING_POINTS + 1)],
            width=0.004,
            paint=f"{EDGE}e0",
        )
        for radius in RINGS
    ]
    spokes = [
        Path(
            points=[point(RINGS[0], n / SPOKES), point(RINGS[-1], n / SPOKES)], width=0.003, paint=f"{EDGE}a0"
        )
        for n in range(SPOKES)
    ]
    field = Path(points=[(x * width, y) for x, y in CORNERS], width=0.006, paint=EDGE, fill="#10173860")
    # The suns' track if they move; else the sun's light, which is cheaper to draw once.
    centre = (
        Disc(x=0, y=0, radius=suns.orbit, outline=2 * suns.radius, paint=f"{FIRE}14")
        if suns.orbit
        else sunlight(0, 0, suns.radius)
    )
    bounds = Rect(-width - MARGIN, -1 - MARGIN, 2 * (width + MARGIN), 2 * (1 + MARGIN))
    layer = Layer([field, *spokes, *rings, centre])
    return Stage(bounds=bounds, sky=SKY, stars=True, layers=[layer], close_up=CLOSE_UP)


def sunlight(x: float, y: float, radius: float, key: int | None = None) -> Sprite:
    return Sprite(x=x, y=y, key=key, art="orbit/corona", size=radius * 4.6, paint=FIRE, glow=radius * 6.5)
