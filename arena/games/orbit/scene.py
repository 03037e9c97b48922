"""One tick's picture."""

from cmath import rect
from math import ceil, sin

from arena.engine.palette import GOLD
from arena.engine.scene import Card, Disc, Gauge, Scene, Shape, Sprite, Tag
from arena.engine.text import minutes_and_seconds
from arena.games.orbit.laws import CLASSIC_SUN, HULL_RADIUS, SPENT_BELOW, radians
from arena.games.orbit.level import CLASSIC_SHIPS, OrbitLevel, OrbitSetup, rounds_in
from arena.games.orbit.stage import sunlight
from arena.games.orbit.state import MissileState, Orb, Pilot, ShipState, Snapshot, leader, place

LOW_ENERGY = 150
SHIP_SIZE = 0.15
WIDE_SHIP_SIZE = 0.2  # a wide field is drawn smaller. This is still no more than a missile can hit
SIGHT_DISTANCES = (0.14, 0.2, 0.26)
WEAPON_LOOKS = {
    "NORMAL": ("orbit/missile", 0.068),
    "SEEKING": ("orbit/seeker", 0.062),
    "MINE": ("orbit/mine", 0.065),
}
TRAILED_MISSILES = 40  # only the newest leave trails, which keeps a crowded sky readable

# Keys tell shapes apart from tick to tick: each part has a key of its own for each id.
PARTS = ("ship", "flame", "lead", "sunlight", "flames", "core", "rock", "pickup", *SIGHT_DISTANCES)
_PART_KEYS = {part: n for n, part in enumerate(PARTS)}
IDS_A_ROUND = 1000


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
    first = leader(snapshot)
    if first is not None and snapshot.pilots[first].round_hits:
        shapes.append(_leaders_ring(snapshot.ships[first], snapshot))
    for ship, pilot in living:
        shapes += _ship(ship, pilot, snapshot, setup.level)
    shapes += [
        Tag(
            x=ship.x,
            y=ship.y - _ship_size(setup.level) / 2,
            key=_key("ship", ship.id, snapshot),
            seat=ship.id,
            text=pilot.speech,
        )
        for ship, pilot in living
    ]
    return Scene(
        shapes=shapes,
        cards=[_card(ship, pilot, setup.level) for ship, pilot in seats],
        status=_status(setup, snapshot),
        banner=_banner(snapshot, first, survivors=bool(living)),
        banner_seat=None if snapshot.rested is None else first,
    )


def _key(part: str | float, number: int, snapshot: Snapshot) -> int:
    """New in each round, so that nothing glides from where the last one left it."""
    return -1 - ((snapshot.round * IDS_A_ROUND + number) * len(PARTS) + _PART_KEYS[part])


def _sun(sun: Orb, snapshot: Snapshot, moving: bool) -> list[Shape]:
    x, y = sun.x, sun.y
    flames, core = _key("flames", sun.id, snapshot), _key("core", sun.id, snapshot)
    return [
        *([sunlight(x, y, sun.radius, _key("sunlight", sun.id, snapshot))] if moving else []),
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


def _leaders_ring(ship: ShipState, snapshot: Snapshot) -> Disc:
    key = _key("lead", ship.id, snapshot)
    return Disc(x=ship.x, y=ship.y, key=key, radius=0.125, outline=0.014, paint=GOLD, glow=0.2)


def _ship_size(level: OrbitLevel) -> float:
    return WIDE_SHIP_SIZE if level.width > 1 else SHIP_SIZE


def _ship(ship: ShipState, pilot: Pilot, snapshot: Snapshot, level: OrbitLevel) -> list[Shape]:
    size = _ship_size(level)
    x, y, heading = ship.x, ship.y, radians(ship.rotation)
    key = _key("ship", ship.id, snapshot)
    shapes: list[Shape] = []
    for distance in SIGHT_DISTANCES:
        dot = place(ship) + rect(distance, heading)
        dot_key = _key(distance, ship.id, snapshot)
        shapes.append(Disc(x=dot.real, y=dot.imag, key=dot_key, radius=size / 25, paint=ship.id))
    if level.ships.solid:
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
            size=size * 2,
            angle=heading,
            opacity=burning * 1.0,
        ),
        Sprite(
            x=x,
            y=y,
            key=key,
            art="orbit/ship",
            size=size,
            angle=heading,
            paint=ship.id,
            glow=0.13,
            trail=2 if len(snapshot.ships) <= CLASSIC_SHIPS else 0.6,
        ),
    ]


def _card(ship: ShipState, pilot: Pilot, level: OrbitLevel) -> Card:
    energy = ship.energy if pilot.alive else 0
    text = str(energy) if pilot.alive else "Out"
    fill, alarm = min(energy / level.ships.energy, 1), pilot.alive and energy < LOW_ENERGY
    # The score is what the players are racing for at this moment.
    score, other = pilot.wins, Gauge("Hits", str(pilot.hits))
    if level.round_ticks:
        score, other = pilot.round_hits, Gauge("Rounds won", str(pilot.wins))
    return Card(ship.id, str(score), [Gauge("Energy", text, fill, alarm), other], out=not pilot.alive)


def _status(setup: OrbitSetup, snapshot: Snapshot) -> str:
    if not setup.level.round_ticks:
        return f"Round {snapshot.round} of {rounds_in(setup)}"
    seconds = ceil((setup.level.round_ticks - snapshot.tick) * setup.settings.tick_seconds)
    return f"Round {snapshot.round}/{rounds_in(setup)} · {minutes_and_seconds(seconds)}"


def _banner(snapshot: Snapshot, winner: int | None, *, survivors: bool) -> str:
    if snapshot.rested is None:
        return ""
    return "{seat} wins the round" if winner is not None else "A tie" if survivors else "No survivors"
