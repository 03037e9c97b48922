"""Bomber for a learning policy."""

from collections.abc import Iterator, Sequence
from itertools import product

from arena.engine.learning import Codec, Learning, lead, numbered, slots
from arena.engine.pad import Button, Pad
from arena.games.bomber.controls import steer
from arena.games.bomber.grid import CRATE, WALL, Cell, blast_areas, cell_at, cells_of, symbol_at
from arena.games.bomber.protocol import View
from arena.games.bomber.rules import BomberWorld
from arena.games.bomber.state import BURN_TICKS, POWER_UPS, SHIELD_TICKS, Command, News, Snapshot

CRATE_REWARD = 0.02  # a life is worth 1

SIGHT = 4  # cells each way
SIDE = 2 * SIGHT + 1
LAYERS = ("wall", "crate", "power_up", "bomb", "danger", "fire", "rival", "barrel")
RIVALS_SEEN = 3
RIVAL = {"x": 8.0, "y": 8.0, "lives": 3.0}

_OFFSETS = [(dx, dy) for dy, dx in product(range(-SIGHT, SIGHT + 1), repeat=2)]
_LAYER_STARTS = {layer: n * len(_OFFSETS) for n, layer in enumerate(LAYERS)}
_SYMBOL_LAYERS = {WALL: "wall", CRATE: "crate", **dict.fromkeys(POWER_UPS, "power_up")}
_WAYS: tuple[Button, ...] = ("up", "right", "down", "left")
_PADS = (Pad(), *(Pad(frozenset({way})) for way in _WAYS), Pad(pressed=frozenset({"a"})))


class BomberCodec(Codec[View, Command]):
    """The layers come first: each is a square of cells round the player's own, in reading order."""

    scales = {
        **{f"{layer}{dx:+}{dy:+}": 1 for layer in LAYERS for dx, dy in _OFFSETS},
        "cell.x": 0.5,
        "cell.y": 0.5,
        "centre.x": 8,
        "centre.y": 8,
        "lives": 3,
        "shield": SHIELD_TICKS,
        "bombs": 2,
        "reach": 4,
        "kicks": 1,
        "ticks_to_closing": 2000,
        **numbered("rival", RIVALS_SEEN, RIVAL),
    }

    def read(self, view: View) -> Sequence[float]:
        me = view.me
        column, row = cell_at(me.x, me.y)
        layers = [0.0] * (len(LAYERS) * len(_OFFSETS))
        for layer, (x, y), value in _marks(view, column, row):
            if abs(x - column) <= SIGHT and abs(y - row) <= SIGHT:
                index = _LAYER_STARTS[layer] + (y - row + SIGHT) * SIDE + x - column + SIGHT
                layers[index] = max(layers[index], value)
        rivals = [(other.x - me.x, other.y - me.y, other.lives) for other in view.rivals]
        rivals.sort(key=lambda rival: abs(rival[0]) + abs(rival[1]))
        return (
            *layers,
            me.x - column - 0.5,
            me.y - row - 0.5,
            len(view.rows[0]) / 2 - me.x,
            len(view.rows) / 2 - me.y,
            me.lives,
            me.shield,
            me.bombs - sum(bomb.owner == view.seat for bomb in view.bombs),
            me.reach,
            me.kicks,
            view.closing_tick - view.ticks,
            *slots(rivals, RIVALS_SEEN, RIVAL),
        )

    def commands(self, view: View, action: int) -> Sequence[Command]:
        """As the keyboard's, which steer round corners."""
        known = Snapshot(view.ticks, view.rows, view.bombers, view.bombs, view.blasts, view.barrels, News())
        return steer(_PADS[action], known, view.seat)


def _marks(view: View, column: int, row: int) -> Iterator[tuple[str, Cell, float]]:
    for dx, dy in _OFFSETS:
        if layer := _SYMBOL_LAYERS.get(symbol_at(view.rows, column + dx, row + dy)):
            yield layer, (column + dx, row + dy), 1.0
    for bomb in view.bombs:
        cell = cell_at(bomb.x, bomb.y)
        yield "bomb", cell, 1.0
        for area in blast_areas(view.rows, cell, bomb.reach):
            yield from (("danger", each, 1 - bomb.fuse / view.fuse_ticks) for each in cells_of(area))
    for blast in view.blasts:
        for area in blast.areas:
            yield from (("fire", each, (1 + blast.burn) / BURN_TICKS) for each in cells_of(area))
    for rival in view.rivals:
        yield "rival", cell_at(rival.x, rival.y), 1.0
    for barrel in view.barrels:
        yield "barrel", cell_at(barrel.x, barrel.y), 1.0 + barrel.flying


def merit(world: BomberWorld, snapshot: Snapshot, seat: int) -> float:
    lives = lead([bomber.lives for bomber in snapshot.bombers], seat)
    return lives + CRATE_REWARD * world.walkers[seat].crates_broken


LEARNING = Learning(codec=BomberCodec, actions=("stop", *_WAYS, "drop"), merit=merit)
