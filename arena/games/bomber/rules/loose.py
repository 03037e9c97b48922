"""Party levels: kicked bombs and thrown barrels, which pymunk's solver slides and bounces."""

from dataclasses import dataclass, field

import pymunk
from pymunk import Vec2d

from arena.games.bomber.grid import CRATE, HALF_WIDTH, ROUND_RADIUS, SOLID, STRIDE, Cell, cell_at, centre_of
from arena.games.bomber.level import Sliding
from arena.games.bomber.rules.board import LOOSE, Board
from arena.games.bomber.rules.bombs import Charge
from arena.games.bomber.rules.walker import Walker
from arena.games.bomber.state import Barrel

TOP_SPEED = 0.4  # below the radius, so that one tick cannot carry a centre into a wall
_KICK_SPEED = 0.34
_NUDGE_SPEED = STRIDE * 1.1
_HARMFUL_SPEED = 0.15
_RESTING_SPEED = 0.01
_BARREL_MASS = 2  # a bomb's is 1
_TOUCH = HALF_WIDTH - 0.1  # from a player's centre; less than its half width spares those in the next lane
_NEXT_STEP = 1.5  # from a centre, further than a tick can carry any edge
_SLOP = 0.01
_OVERLAP_KEPT = 0.6  # each tick; the default is tuned for steps of 1/60
_IS_LOOSE = pymunk.ShapeFilter(categories=LOOSE)
_FIND_LOOSE = pymunk.ShapeFilter(mask=LOOSE)


@dataclass(eq=False)
class Piece:
    """A bomb's body, or with no `bomb`, a barrel."""

    number: int
    body: pymunk.Body
    position: Vec2d
    bomb: Charge | None
    thrower: int | None = None  # whose blast threw it, for as long as it is fast enough to hurt
    touching: list[int] = field(default_factory=list)  # seats, as of the last tick


class Loose:
    def __init__(
        self, space: pymunk.Space, board: Board, sliding: Sliding, barrels: tuple[Cell, ...]
    ) -> None:
        self.pieces: dict[pymunk.Shape, Piece] = {}
        self._space, self._board, self._sliding = space, board, sliding
        space.collision_slop, space.collision_bias, space.damping = _SLOP, _OVERLAP_KEPT, sliding.glide
        for number, cell in enumerate(barrels):
            self._add(number, cell, None)

    @property
    def barrels(self) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.bomb is None]

    def add_bomb(self, bomb: Charge) -> None:
        self._add(bomb.number, bomb.cell, bomb).touching.append(bomb.owner)

    def follow_step(self) -> None:
        """Take in where the step left each body, and remove what went off or was walled in."""
        for shape, piece in list(self.pieces.items()):
            spent = piece.bomb is not None and piece.bomb.went_off is not None
            if spent or self._board[cell_at(*piece.position)] in SOLID:
                self._space.remove(piece.body, shape)
                del self.pieces[shape]
            else:
                self._follow(piece)

    def meet(self, walkers: list[Walker]) -> tuple[list[Walker], list[tuple[Walker, int]]]:
        """Walkers kick bombs and nudge barrels. Returns the kickers, and who is struck by whose barrel."""
        touching: dict[Piece, list[int]] = {}
        kickers, struck = [], []
        for walker in walkers:
            for piece in self._touched_by(walker):
                touching.setdefault(piece, []).append(walker.seat)
                stride = Vec2d(*walker.velocity)
                ahead = stride.dot(piece.position - (walker.x, walker.y)) > 0
                if piece.thrower is not None:
                    struck.append((walker, piece.thrower))
                elif ahead and piece.bomb is None:
                    piece.body.velocity = stride.scale_to_length(_NUDGE_SPEED)
                elif ahead and walker.kicks and walker.seat not in piece.touching:
                    piece.body.velocity = stride.scale_to_length(_KICK_SPEED)
                    kickers.append(walker)
        for piece in self.pieces.values():
            piece.touching = touching.get(piece, [])
        return kickers, struck

    def throw_barrels(self, bomb: Charge) -> None:
        for barrel in self.barrels:
            cell = cell_at(*barrel.position)
            if cell in bomb.cells:
                away = barrel.position - centre_of(bomb.cell)
                barrel.body.velocity = (away if away.length else Vec2d(1, 0)).scale_to_length(TOP_SPEED)
                barrel.thrower = bomb.owner

    def rammed_crates(self) -> list[tuple[Cell, int]]:
        """The crates that flying barrels are about to hit, and who threw each. They lose half their speed."""
        rammed: dict[Cell, int] = {}
        for barrel in self.barrels:
            if barrel.thrower is not None:
                velocity = barrel.body.velocity
                ahead = cell_at(*barrel.position + velocity + velocity.normalized() * ROUND_RADIUS)
                if self._board[ahead] == CRATE:
                    rammed[ahead] = barrel.thrower
                    barrel.body.velocity = velocity / 2
        return list(rammed.items())

    def barrel_states(self) -> list[Barrel]:
        return [
            Barrel(barrel.number, barrel.position.x, barrel.position.y, barrel.thrower is not None)
            for barrel in self.barrels
        ]

    def _add(self, number: int, cell: Cell, bomb: Charge | None) -> Piece:
        body = pymunk.Body(1 if bomb else _BARREL_MASS, moment=1)  # without friction, nothing turns it
        body.position = centre_of(cell)
        shape = pymunk.Circle(body, ROUND_RADIUS)
        shape.filter, shape.elasticity = _IS_LOOSE, self._sliding.bounce
        self._space.add(body, shape)
        self._board.build_near(*body.position, _NEXT_STEP)
        self.pieces[shape] = Piece(number, body, body.position, bomb)
        return self.pieces[shape]

    def _follow(self, piece: Piece) -> None:
        body = piece.body
        position, speed = body.position, body.velocity.length
        if self._board[cell_at(*position)] in SOLID:  # a heap of bodies has squeezed it in
            body.position, speed = piece.position, 0
        elif position != piece.position:
            piece.position = position
            self._board.build_near(*position, _NEXT_STEP)
        if speed > TOP_SPEED:
            body.velocity = body.velocity.scale_to_length(TOP_SPEED)
        elif speed < _RESTING_SPEED:
            body.velocity = (0, 0)
        if speed < _HARMFUL_SPEED:
            piece.thrower = None
        if piece.bomb:
            piece.bomb.move_to(*piece.position)

    def _touched_by(self, walker: Walker) -> list[Piece]:
        found = self._space.point_query((walker.x, walker.y), _TOUCH, _FIND_LOOSE)
        pieces = [self.pieces[each.shape] for each in found]
        return sorted(pieces, key=lambda piece: (piece.bomb is None, piece.number))
