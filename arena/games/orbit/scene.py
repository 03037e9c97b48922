"""How Orbit looks and sounds."""

from cmath import rect
from math import sin, tau

from msgspec.structs import replace

from arena.engine.palette import ALARM, EDGE, FIRE, GOLD, MIST, WHITE
from arena.engine.scene import (
    Card,
    Cue,
    Disc,
    Gauge,
    Layer,
    Path,
    Rect,
    Scene,
    Shape,
    Sprite,
    Stage,
    Tag,
)
from arena.engine.setup import Setup
from arena.engine.world import Event
from arena.games.orbit.laws import CLASSIC_SUN, HULL_RADIUS, SPENT_BELOW, radians
from arena.games.orbit.level import OrbitLevel, OrbitSettings
from arena.games.orbit.state import MissileState, Orb, Pilot, ShipState, Snapshot, place

OrbitSetup = Setup[OrbitLevel, OrbitSettings]

SKY = ("#070a1c", "#120d2b")
FIELD = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
LOW_ENERGY = 150
SHIP_SIZE = 0.15
SIGHT_DISTANCES = (0.14, 0.2, 0.26)
WEAPON_LOOKS = {
    "NORMAL": ("orbit/missile", 0.068),
    "SEEKING": ("orbit/seeker", 0.062),
    "MINE": ("orbit/mine", 0.065),
}
TRAILED_MISSILES = 40  # only the newest leave trails, which keeps a crowded sky readable

# Keys tell shapes apart from tick to tick: each part has a key of its own for each id.
PARTS = ("ship", "flame", "missile", "sunlight", "flames", "core", "rock", "pickup", *SIGHT_DISTANCES)
_PART_KEYS = {part: n for n, part in enumerate(PARTS)}
IDS_A_ROUND = 1000


def stage(setup: OrbitSetup) -> Stage:
    rings = [
        Disc(x=0, y=0, radius=radius, outline=0.004, paint=f"{EDGE}e0") for radius in (0.3, 0.5, 0.7, 0.9)
    ]
    spokes = [
        Path(
            points=[_xy(rect(0.3, tau * n / 12)), _xy(rect(0.9, tau * n / 12))],
            width=0.003,
            paint=f"{EDGE}a0",
        )
        for n in range(12)
    ]
    field = Path(points=FIELD, width=0.006, paint=EDGE, fill="#10173860")
    suns = setup.level.suns
    # The suns' track if they move; else the sun's light, which is cheaper to draw once.
    centre = (
        Disc(x=0, y=0, radius=suns.orbit, outline=2 * suns.radius, paint=f"{FIRE}14")
        if suns.orbit
        else _sunlight(0, 0, suns.radius)
    )
    layer = Layer([field, *spokes, *rings, centre])
    return Stage(bounds=Rect(-1.05, -1.05, 2.1, 2.1), sky=SKY, stars=True, layers=[layer])


def scene(setup: OrbitSetup, snapshot: Snapshot) -> Scene:
    party = snapshot.party
    shapes: list[Shape] = []
    for sun in party.suns if party else [CLASSIC_SUN]:
        shapes += _sun(sun, snapshot, moving=setup.level.suns.orbit > 0)
    if party:
        shapes += [_rock(rock, snapshot) for rock in party.rocks]
        shapes += [_pickup(pickup, snapshot) for pickup in party.pickups]
    untrailed = len(snapshot.missiles) - TRAILED_MISSILES
    shapes += [_missile(each, snapshot.tick, n >= untrailed) for n, each in enumerate(snapshot.missiles)]
    seats = list(zip(snapshot.ships, snapshot.pilots, strict=True))
    living = [(ship, pilot) for ship, pilot in seats if pilot.alive]
    for ship, pilot in living:
        shapes += _ship(ship, pilot, snapshot, setup.level.ships.solid)
    shapes += [
        Tag(
            x=ship.x,
            y=ship.y - HULL_RADIUS,
            key=_key("ship", ship.id, snapshot),
            seat=ship.id,
            text=pilot.speech,
        )
        for ship, pilot in living
    ]
    return Scene(
        shapes=shapes,
        cards=[_card(ship, pilot, setup.level.ships.energy) for ship, pilot in seats],
        status=f"Round {snapshot.round} of {setup.settings.rounds}",
        banner=_banner(snapshot, survivors=bool(living)),
        banner_seat=living[0][0].id if living and snapshot.rested is not None else None,
    )


def _key(part: str | float, number: int, snapshot: Snapshot) -> int:
    """New in each round, so that nothing glides from where the last one left it."""
    return -1 - ((snapshot.round * IDS_A_ROUND + number) * len(PARTS) + _PART_KEYS[part])


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def _sunlight(x: float, y: float, radius: float, key: int | None = None) -> Sprite:
    return Sprite(x=x, y=y, key=key, art="orbit/corona", size=radius * 4.6, paint=FIRE, glow=radius * 6.5)


def _sun(sun: Orb, snapshot: Snapshot, moving: bool) -> list[Shape]:
    x, y = sun.x, sun.y
    flames, core = _key("flames", sun.id, snapshot), _key("core", sun.id, snapshot)
    return [
        *([_sunlight(x, y, sun.radius, _key("sunlight", sun.id, snapshot))] if moving else []),
        Sprite(x=x, y=y, key=flames, art="orbit/corona", size=sun.radius * 4, angle=snapshot.tick * -0.015),
        Sprite(x=x, y=y, key=core, art="orbit/sun", size=sun.radius * 2.5),
    ]


def _rock(rock: Orb, snapshot: Snapshot) -> Sprite:
    spin = (rock.id % 5 - 2.5) * 0.012
    return Sprite(
        x=rock.x,
        y=rock.y,
        key=_key("rock", rock.id, snapshot),
        art="orbit/rock",
        size=rock.radius * 2.2,
        angle=rock.id + spin * snapshot.tick,
    )


def _pickup(pickup: Orb, snapshot: Snapshot) -> Sprite:
    return Sprite(
        x=pickup.x,
        y=pickup.y,
        key=_key("pickup", pickup.id, snapshot),
        art="orbit/pickup",
        size=pickup.radius * 2.8,
        angle=0.25 * sin(snapshot.tick * 0.2 + pickup.id),
        paint=GOLD,
        glow=pickup.radius * 3,
    )


def _missile(missile: MissileState, tick: int, trailed: bool) -> Sprite:
    art, size = WEAPON_LOOKS[missile.type]
    mine = missile.type == "MINE"
    burning = not mine and missile.energy >= SPENT_BELOW
    return Sprite(
        x=missile.x,
        y=missile.y,
        key=missile.id,
        art=art,
        size=size,
        angle=tick * 0.06 if mine else radians(missile.rotation),
        paint=missile.owner,
        glow=0.055 if burning or mine else 0,
        trail=0.25 if burning and trailed else 0,
    )


def _ship(ship: ShipState, pilot: Pilot, snapshot: Snapshot, solid: bool) -> list[Shape]:
    x, y, heading = ship.x, ship.y, radians(ship.rotation)
    key = _key("ship", ship.id, snapshot)
    shapes: list[Shape] = []
    for distance in SIGHT_DISTANCES:
        dot = place(ship) + rect(distance, heading)
        dot_key = _key(distance, ship.id, snapshot)
        shapes.append(Disc(x=dot.real, y=dot.imag, key=dot_key, radius=0.005, paint=ship.id))
    if solid:
        shapes.append(Disc(x=x, y=y, key=key, radius=HULL_RADIUS, outline=0.006, paint=ship.id))
    # The flame outlasts a tick, so that it stays lit while thrust and turning take turns.
    burning = pilot.thrust_at is not None and snapshot.tick - pilot.thrust_at <= 1
    flame_key = _key("flame", ship.id, snapshot)
    return [
        *shapes,
        Sprite(
            x=x,
            y=y,
            key=flame_key,
            art="orbit/flame",
            size=SHIP_SIZE * 2,
            angle=heading,
            opacity=burning * 1.0,
        ),
        Sprite(
            x=x,
            y=y,
            key=key,
            art="orbit/ship",
            size=SHIP_SIZE,
            angle=heading,
            paint=ship.id,
            glow=0.13,
            trail=2,
        ),
    ]


def _card(ship: ShipState, pilot: Pilot, full: int) -> Card:
    energy = ship.energy if pilot.alive else 0
    gauges = [
        Gauge("Energy", str(energy), min(energy / full, 1), alarm=pilot.alive and energy < LOW_ENERGY),
        Gauge("Hits", str(pilot.hits)),
    ]
    return Card(ship.id, str(pilot.wins), gauges, out=not pilot.alive)


def _banner(snapshot: Snapshot, *, survivors: bool) -> str:
    if snapshot.rested is None:
        return ""
    return "{seat} wins the round" if survivors else "No survivors"


CUES = {
    "normal": Cue(sound="shot"),
    "seeking": Cue(sound="launch"),
    "mine": Cue(sound="drop"),
    "hit": Cue(sound="hit", burst="sparks", size=0.13, shake=0.1),
    "destroyed": Cue(
        sound="explosion", burst="explosion", size=0.3, shake=0.6, text="{other} destroyed {seat}"
    ),
    "drained": Cue(
        sound="explosion", burst="explosion", size=0.22, shake=0.3, text="{seat} ran out of energy"
    ),
    "burnt": Cue(sound="explosion", burst="explosion", size=0.35, shake=0.6, text="{seat} fell into the sun"),
    "left": Cue(sound="whoosh", burst="ring", size=0.2, text="{seat} left"),
    "won": Cue(sound="score", burst="ring", size=0.4, text="{seat} wins the round"),
    "drawn": Cue(sound="alarm", text="Nobody survived the round"),
    "bump": Cue(sound="bounce", burst="ring", size=0.1, shake=0.1),
    "ram": Cue(sound="hit", burst="sparks", size=0.22, shake=0.4, text="{other} rammed {seat}"),
    "crash": Cue(sound="bounce", burst="dust", size=0.12, shake=0.25, paint=ALARM),
    "shatter": Cue(sound="shatter", burst="debris", size=0.16, shake=0.1, paint=MIST),
    "melt": Cue(sound="whoosh", burst="sparks", size=0.16, paint=FIRE),
    "appear": Cue(burst="ring", size=0.1, paint=GOLD),
    "pickup": Cue(sound="pickup", burst="sparkle", size=0.14, paint=GOLD),
}


def cue(event: Event) -> Cue | None:
    """Whatever has no paint of its own takes that of the seat it happened to."""
    found = CUES.get(event.kind)
    if found is None:
        return None
    paint = event.seat if found.paint == WHITE and event.seat is not None else found.paint
    return replace(found, x=event.x, y=event.y, paint=paint)
