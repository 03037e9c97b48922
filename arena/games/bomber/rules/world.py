"""One match of Bomber."""

from collections.abc import Sequence

from arena.engine.world import Event, World
from arena.games.bomber.grid import CRATE, FLOOR, WALL, Cell, centre_of, touches
from arena.games.bomber.level import BomberSetup, closing_tick, falling_walls, layout_of
from arena.games.bomber.rules.board import Board
from arena.games.bomber.rules.bombs import Bombs, Charge
from arena.games.bomber.rules.loose import Loose
from arena.games.bomber.rules.power_ups import grant, left_by_crate
from arena.games.bomber.rules.results import outcomes
from arena.games.bomber.rules.walker import Walker
from arena.games.bomber.state import (
    BURN_TICKS,
    POWER_UPS,
    Blast,
    Bomb,
    Command,
    Move,
    News,
    Snapshot,
    Stop,
)


class BomberWorld(World[Snapshot, Command]):
    def __init__(self, setup: BomberSetup) -> None:
        super().__init__()
        level, layout = setup.level, layout_of(setup)
        self._setup = setup
        self._random = setup.random("power-ups")
        self.tick = -1  # the one being played, or just played
        self.board = Board(self.space, layout.rows)
        self.walkers = [
            Walker(self.space, seat, layout.spawns[seat], level.start) for seat in range(setup.seats)
        ]
        self.bombs = Bombs(setup.settings)
        self.loose = Loose(self.space, self.board, level.sliding, layout.barrels)
        self._playing = list(self.walkers)
        self._blasts: list[Blast] = []
        self._news = News()

    def step(self, commands: Sequence[Sequence[Command]]) -> None:
        self.tick += 1
        self._news = News()
        self._obey(commands)
        self._move()
        self._collect_power_ups()
        self._close_in()
        self._slide()
        self.bombs.burn_fuses(self.tick, self.board.rows)
        self.bombs.chain(self.tick, self.board.rows)
        self._blasts = [self._blast(bomb) for bomb in self.bombs.active]
        self._burn()
        self._judge()

    def snapshot(self) -> Snapshot:
        bombers = [walker.state(self.tick) for walker in self.walkers]
        bombs = [
            Bomb(bomb.number, bomb.owner, bomb.x, bomb.y, bomb.fuse_ends - self.tick, bomb.reach, bomb.drift)
            for bomb in self.bombs.unlit
        ]
        barrels = self.loose.barrel_states()
        return Snapshot(self.tick + 1, self.board.rows, bombers, bombs, self._blasts, barrels, self._news)

    def leave(self, seat: int) -> None:
        walker = self.walkers[seat]
        walker.connected = False
        if walker.out_at is None:
            self._retire(walker, "left")
            self.events.append(Event("left", walker.x, walker.y, seat))

    def is_out(self, seat: int) -> bool:
        return self.walkers[seat].out_at is not None

    def _obey(self, commands: Sequence[Sequence[Command]]) -> None:
        drops = []
        for walker in self._playing:
            for command in commands[walker.seat]:
                if isinstance(command, Move):
                    walker.walk(command.direction)
                elif isinstance(command, Stop):
                    walker.stop()
                else:
                    drops.append((command.arrival, walker.seat))
        refused = set()
        for _, seat in sorted(drops):
            if seat not in refused and not self._drop(self.walkers[seat]):
                refused.add(seat)

    def _drop(self, walker: Walker) -> bool:
        bomb = self.bombs.drop(walker, self.tick)
        if bomb:
            self._news.drops.append((*bomb.cell, walker.seat))
            self.events.append(Event("drop", bomb.x, bomb.y, walker.seat))
            if self._setup.level.has_kicks:
                self.loose.add_bomb(bomb)
        return bomb is not None

    def _move(self) -> None:
        self.space.step(1)
        for walker in self._playing:
            if walker.walking:
                walker.meet_walls(self.board)

    def _collect_power_ups(self) -> None:
        if self._setup.level.power_ups is None:
            return
        # Players who reach one in the same tick all get it, so that no seat is favoured.
        finds = [(walker, POWER_UPS.get(self.board[walker.cell])) for walker in self._playing]
        for walker, kind in finds:
            if kind:
                grant(walker, kind)
                self._change(walker.cell, FLOOR)
                self._news.powered.append(walker.seat)
                self.events.append(Event(f"found {kind}", *centre_of(walker.cell), walker.seat))

    def _close_in(self) -> None:
        """A falling wall shoves aside a player whom it grazes. One under it loses a life every tick."""
        if self.tick < closing_tick(self._setup):
            return
        if self.tick == closing_tick(self._setup):
            self.events.append(Event("closing"))
        for cell in falling_walls(self._setup, self.board.rows).get(self.tick, ()):
            if self.board[cell] != WALL:
                self._change(cell, WALL)
                self.bombs.bury(cell)
                self.events.append(Event("wall", *centre_of(cell)))
                for walker in self._playing:
                    if touches(walker.x, walker.y, (*cell, 1, 1)):
                        walker.place(*centre_of(walker.cell))
                        walker.pinned |= walker.cell == cell
        for walker in self._playing:
            if walker.pinned:
                walker.stop()
                self._hurt(walker, None, "crushed by the walls")

    def _slide(self) -> None:
        if not self.loose.pieces:
            return
        self.loose.follow_step()
        kickers, struck = self.loose.meet(self._playing)
        self.events += [Event("kick", walker.x, walker.y, walker.seat) for walker in kickers]
        for walker, thrower in struck:
            if self.tick > walker.safe_until:
                self._hurt(walker, thrower, "bowled over by a barrel")
        for cell, thrower in self.loose.rammed_crates():
            self._news.changes.append(self._break_crate(cell, thrower))

    def _blast(self, bomb: Charge) -> Blast:
        """Only a fresh blast can have crates in it."""
        changes: tuple[tuple[int, int, str], ...] = ()
        if bomb.ignited == self.tick:
            crates = (cell for cell in bomb.cells if self.board[cell] == CRATE)
            changes = tuple(self._break_crate(cell, bomb.owner) for cell in crates)
            self.loose.throw_barrels(bomb)
        first = bomb.went_off == self.tick
        if first:
            self.events.append(Event("boom", *centre_of(bomb.cell), bomb.owner))
        burn, fuse = bomb.ignited + BURN_TICKS - 1 - self.tick, bomb.fuse_ends - self.tick
        return Blast(bomb.number, bomb.cell, bomb.areas, first, burn, fuse, bomb.reach, changes)

    def _burn(self) -> None:
        owners = {area: bomb.owner for bomb in self.bombs.active for area in bomb.areas}
        for walker in self._playing if owners else ():
            culprits = (owner for area, owner in owners.items() if touches(walker.x, walker.y, area))
            if self.tick > walker.safe_until and (by := next(culprits, None)) is not None:
                self._hurt(walker, by, "caught in their own blast" if by == walker.seat else "blown up")

    def _judge(self) -> None:
        self._news.hurt.sort()
        if self._setup.settings.reset_walk_on_tick:
            for walker in self._playing:
                walker.stop()
        if len(self._playing) < min(2, len(self.walkers)):
            self.result = outcomes(self.walkers, self._setup.settings.ticks_per_sec)

    def _change(self, cell: Cell, symbol: str) -> None:
        if self.board[cell] != symbol:
            self.board[cell] = symbol
            self._news.changes.append((*cell, symbol))

    def _break_crate(self, cell: Cell, seat: int) -> tuple[int, int, str]:
        self.board[cell] = left_by_crate(self._setup.level.power_ups, self._random)
        self.walkers[seat].crates_broken += 1
        self.events.append(Event("crate", *centre_of(cell)))
        return *cell, self.board[cell]

    def _hurt(self, walker: Walker, by: int | None, fate: str) -> None:
        walker.lives -= 1
        walker.safe_until = self.tick + self._setup.level.shield_ticks
        self._news.hurt.append(walker.seat)
        self.events.append(Event("hurt" if walker.lives else "died", walker.x, walker.y, walker.seat, by))
        if not walker.lives:
            self._retire(walker, fate)

    def _retire(self, walker: Walker, fate: str) -> None:
        walker.retire(max(0, self.tick), fate)
        self._playing = [other for other in self._playing if other is not walker]
