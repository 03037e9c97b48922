"""How a match looks: a lit floor, bombs that show their fuse and their path, and the players' cards."""

from collections.abc import Iterator
from math import ceil, cos, sin, tau

from arena.engine.palette import ALARM, FIRE, GOLD, WHITE
from arena.engine.scene import (
    Box,
    Card,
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
    Tiles,
)
from arena.engine.text import minutes_and_seconds
from arena.games.bomber.grid import CRATE, WALL, Area, blast_areas, cell_at, centre_of
from arena.games.bomber.level import (
    MAX_REACH,
    WALL_WARNING_SECONDS,
    BomberSetup,
    closing_tick,
    falling_walls,
    layout_of,
)
from arena.games.bomber.state import BURN_TICKS, HEADINGS, POWER_UPS, Barrel, Blast, Bomb, Bomber, Snapshot

_SKY = ("#0a0e1f", "#141033")
_MARGIN = 0.4
_HEADROOM = 0.6  # for the tags of players in the top row
_WIDEST_WHOLE = 15  # cells that a phone can show at once
_CLOSE_UP = 11
_ICY_GLIDE = 0.99  # from which the floor is drawn as ice
_WALL_ART = {WALL: "bomber/wall"}
_LOOSE_ART = {CRATE: "bomber/crate"} | {symbol: f"bomber/more-{kind}" for symbol, kind in POWER_UPS.items()}
_HATS = ("antenna", "horns", "ears", "crown", "propeller", "leaf", "bow", "fin")

_FLAME_LAYERS = (("#ff4d2e66", 1.0), (FIRE, 0.8), (GOLD, 0.52), ("#fffbe8", 0.24))  # paint, thickness
_FLAME_FADE_TICKS = 6
_FLICKER = (0, 0.08, 0.08, 0, -0.08, -0.08)
_FUSE_RING_RADIUS = 0.5
_FUSE_RING_POINTS = 24
_LAST_GASP = 1 / 3  # of a fuse: from here on a bomb throbs in red
_BLINK_TICKS = 3

# Each kind of sprite has its own range of keys.
_BODIES, _HEADGEAR, _FACES, _LEFT_FEET, _RIGHT_FEET, _BARRELS, _BOMBS = range(0, 700, 100)


def stage(setup: BomberSetup) -> Stage:
    layout = layout_of(setup)
    width, height = len(layout.rows[0]), len(layout.rows)
    ground = "ice" if setup.level.sliding.glide >= _ICY_GLIDE else "floor"
    chequers = ["".join("ab"[(x + y) % 2] for x in range(width)) for y in range(height)]
    shapes: list[Shape] = [
        Box(x=width / 2, y=height / 2, width=width + 0.3, height=height + 0.3, corner=0.3, paint="#5b6cff33"),
        Box(x=width / 2, y=height / 2, width=width + 0.1, height=height + 0.1, corner=0.2, paint="#6f83ff"),
        Tiles(rows=chequers, art={"a": f"bomber/{ground}", "b": f"bomber/{ground}-dark"}),
        Tiles(rows=list(layout.rows), art=_WALL_ART),
    ]
    for seat, spawn in enumerate(layout.spawns[: setup.seats]):
        x, y = centre_of(spawn)
        shapes.append(Sprite(art="bomber/spawn", x=x, y=y, size=1, paint=seat))
    bounds = Rect(-_MARGIN, -_HEADROOM, width + 2 * _MARGIN, height + _HEADROOM + _MARGIN)
    close_up = _CLOSE_UP if width > _WIDEST_WHOLE else 0
    return Stage(bounds=bounds, sky=_SKY, layers=[Layer(shapes)], close_up=close_up)


def scene(setup: BomberSetup, now: Snapshot) -> Scene:
    # Stacked bombs look like the one of them that goes off first.
    bombs = {(bomb.x, bomb.y): bomb for bomb in reversed(now.bombs)}.values()
    fuse_ticks = setup.settings.fuse_ticks
    shapes: list[Shape] = [path for bomb in bombs for path in _path_of(bomb, now, fuse_ticks)]
    closing = now.ticks > closing_tick(setup)  # until then, the stage's walls are all there are
    shapes.append(Tiles(rows=list(now.rows), art=_LOOSE_ART | _WALL_ART if closing else _LOOSE_ART))
    shapes += _wall_warnings(setup, now)
    shapes += [part for bomb in bombs for part in _bomb(bomb, fuse_ticks)]
    shapes += map(_barrel, now.barrels)
    shapes += _flames(now.blasts, now.ticks)
    for seat, bomber in sorted(enumerate(now.bombers), key=lambda each: (each[1].playing, each[1].y)):
        shapes += _character(seat, bomber)
    cards = [_card(setup, now, seat) for seat in range(len(now.bombers))]
    seconds = ceil((closing_tick(setup) - now.ticks) / setup.settings.ticks_per_sec)
    status = f"Walls in {minutes_and_seconds(seconds)}" if seconds > 0 else "Walls closing"
    return Scene(shapes=shapes, cards=cards, status=status, banner="Hurry up!" if seconds == 0 else "")


def _bar(area: Area, thickness: float, paint: str, corner: float) -> Box:
    x, y, width, height = area
    inset = 1 - thickness
    return Box(
        x=x + width / 2,
        y=y + height / 2,
        width=width - inset,
        height=height - inset,
        corner=corner,
        paint=paint,
    )


def _path_of(bomb: Bomb, now: Snapshot, fuse_ticks: int) -> Iterator[Shape]:
    """The floor that it will burn, which reddens as its fuse runs down."""
    heat = 1 - bomb.fuse / fuse_ticks
    paint = f"{ALARM}{32 + 8 * round(12 * heat**2):02x}"
    for area in blast_areas(now.rows, cell_at(bomb.x, bomb.y), bomb.reach):
        yield _bar(area, 0.84, paint, corner=0.16)


def _bomb(bomb: Bomb, fuse_ticks: int) -> Iterator[Shape]:
    left = min(1.0, bomb.fuse / fuse_ticks)  # a replay can claim anything
    urgent = left < _LAST_GASP
    throb = sin(bomb.fuse * (1.0 if urgent else 0.35))
    size = 0.95 + 0.03 * round(2 * throb)
    yield Disc(
        x=bomb.x, y=bomb.y, key=_BOMBS + bomb.number, radius=0, glow=0.9, paint=ALARM if urgent else FIRE
    )
    art = "bomber/bomb-hot" if urgent and throb > 0 else "bomber/bomb"
    yield Sprite(art=art, x=bomb.x, y=bomb.y, key=_BOMBS + bomb.number, size=size, paint=bomb.owner)
    if not any(bomb.drift):  # a path does not glide, so it would jerk along behind
        turns = [min(left, n / _FUSE_RING_POINTS) * tau for n in range(ceil(left * _FUSE_RING_POINTS) + 1)]
        ring = [(bomb.x + _FUSE_RING_RADIUS * sin(a), bomb.y - _FUSE_RING_RADIUS * cos(a)) for a in turns]
        yield Path(points=ring, width=0.08, paint=WHITE if urgent else GOLD)


def _barrel(barrel: Barrel) -> Shape:
    return Sprite(
        art="bomber/barrel",
        x=barrel.x,
        y=barrel.y,
        key=_BARRELS + barrel.number,
        size=0.95,
        angle=barrel.x + barrel.y,  # so it rolls as it goes
        paint=FIRE,
        glow=1.0 if barrel.flying else 0,
        trail=0.3 if barrel.flying else 0,
    )


def _flames(blasts: list[Blast], ticks: int) -> Iterator[Shape]:
    """Layer by layer, so that crossing flames melt into one."""
    longest_last = sorted(blasts, key=lambda blast: blast.burn)
    bars = {area: blast.burn for blast in longest_last for area in blast.areas}
    hearts = {blast.cell: blast.burn for blast in longest_last}
    for cell in hearts:
        x, y = centre_of(cell)
        yield Disc(x=x, y=y, radius=0, glow=2.2, paint=FIRE)
    for depth, (paint, thickness) in enumerate(_FLAME_LAYERS):
        for area, burn in bars.items():
            # The outermost layer keeps its size: it shows what hurts, to the last tick.
            vigour = min(1, (burn + 2) / _FLAME_FADE_TICKS) * (
                1 + _FLICKER[(ticks + depth + sum(area)) % len(_FLICKER)]
            )
            width = thickness * vigour if depth else thickness
            yield _bar(area, width, paint, corner=width / 2)
    for cell, burn in hearts.items():
        x, y = centre_of(cell)
        yield Sprite(
            art="bomber/burst",
            x=x,
            y=y,
            size=round(0.9 + 0.8 * burn / BURN_TICKS, 1),
            angle=ticks // 2 % 2 * tau / 16,
        )


def _wall_warnings(setup: BomberSetup, now: Snapshot) -> Iterator[Shape]:
    notice = WALL_WARNING_SECONDS * setup.settings.ticks_per_sec
    if now.ticks + notice < closing_tick(setup):
        return
    for tick, cells in falling_walls(setup, now.rows).items():
        if 0 <= tick - now.ticks < notice:
            opacity = round(1 - 0.8 * (tick - now.ticks) / notice, 1)
            for x, y in cells:
                if now.rows[y][x] != WALL:
                    yield Sprite(art="bomber/warning", x=x + 0.5, y=y + 0.5, size=1, opacity=opacity)


def _character(seat: int, bomber: Bomber) -> Iterator[Shape]:
    x, y = bomber.x, bomber.y
    if not bomber.playing:
        if bomber.connected:
            yield Sprite(art="bomber/ghost", x=x, y=y, size=0.9, paint=seat, opacity=0.55)
        return
    opacity = 0.45 if bomber.shield // _BLINK_TICKS % 2 else 1.0
    gait = sin((x + y) * tau / 2)  # at rest in the middle of each cell
    head = y - 0.14 - 0.05 * abs(gait)
    dx, dy = HEADINGS[bomber.facing]

    def part(art: str, keys: int, x: float, y: float, size: float) -> Sprite:
        return Sprite(art=f"bomber/{art}", key=keys + seat, x=x, y=y, size=size, paint=seat, opacity=opacity)

    yield Disc(x=x, y=y, key=_BODIES + seat, radius=0, glow=1.0, paint=seat)
    yield part("foot", _LEFT_FEET, x - 0.18 + 0.1 * gait * dx, y + 0.33 + 0.06 * gait, 0.34)
    yield part("foot", _RIGHT_FEET, x + 0.18 - 0.1 * gait * dx, y + 0.33 - 0.06 * gait, 0.34)
    yield part(f"hat-{_HATS[seat % len(_HATS)]}", _HEADGEAR, x, head - 0.42, 0.95)
    yield part("body", _BODIES, x, head, 1.05)
    yield part("face-hurt" if bomber.shield else "face", _FACES, x + 0.11 * dx, head - 0.06 + 0.07 * dy, 0.62)
    yield Tag(x=x, y=y - 0.8, key=seat, seat=seat, paint=seat)


def _card(setup: BomberSetup, now: Snapshot, seat: int) -> Card:
    bomber = now.bombers[seat]
    in_hand = max(0, bomber.bombs - sum(bomb.owner == seat for bomb in now.bombs))
    gauges = []
    if setup.settings.dialect == "spec":
        gauges.append(Gauge("Bombs", f"{in_hand}/{bomber.bombs}", in_hand / bomber.bombs))
    if setup.level.power_ups:
        gauges.append(Gauge("Reach", str(bomber.reach), bomber.reach / MAX_REACH))
    if setup.level.power_ups and setup.level.has_kicks:
        gauges.append(Gauge("Kick", "yes" if bomber.kicks else "no", bomber.kicks * 1.0))
    return Card(seat, f"♥{bomber.lives}" if bomber.playing else "Out", gauges, out=not bomber.playing)
