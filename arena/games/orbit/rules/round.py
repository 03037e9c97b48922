"""One round, from the line-up to the last ship."""

from cmath import rect
from collections.abc import Iterator, Sequence
from random import Random

import pymunk

from arena.engine.world import Event
from arena.games.orbit.laws import COSTS, HIT_ENERGY, HIT_RADIUS, WEAPONS, direction, ship_fall
from arena.games.orbit.level import OrbitLevel
from arena.games.orbit.rules.bumps import watch_bumps
from arena.games.orbit.rules.drifters import Drifters
from arena.games.orbit.rules.flyer import event
from arena.games.orbit.rules.missiles import Missile, Missiles
from arena.games.orbit.rules.ships import Record, Ship, line_up
from arena.games.orbit.rules.suns import SunSystem
from arena.games.orbit.state import Move, Party


class Round:
    def __init__(
        self,
        level: OrbitLevel,
        space: pymunk.Space,
        records: list[Record],
        ids: Iterator[int],
        random: Random,
    ) -> None:
        self.level = level
        self.space = space
        self.random = random
        self.tick = 0
        self.over = False
        self.events: list[Event] = []
        self.ships = line_up(records, level, random)
        for ship in self.living:
            ship.enter(space)
        self.missiles = Missiles(ids)
        self.suns = SunSystem(level.suns, space, random)
        self.drifters = Drifters(level, space, random, self.events)
        self._bumps = watch_bumps(space, self.ships)
        self._has_drifters = bool(level.rocks or level.pickups)

    @property
    def living(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.alive]

    def step(self, moves: Sequence[Move]) -> None:
        self.tick += 1
        if self.missiles.flying:
            self._move_missiles()
            self._strike_and_seek()
            self.drifters.shatter(self.missiles)
        # Counted before they move, so a death from here on ends the round a tick later.
        counted = self.living
        self._move_ships(counted)
        self.random.shuffle(counted)
        for ship in counted:
            self._drain(ship, 1)
            self._obey(ship, moves[ship.id])
        if self._bumps:
            self._settle_bumps()
        if self._has_drifters:
            self.drifters.feed(self.living, self.tick)
        self.over = len(counted) < min(2, len(self.ships)) or self.tick == self.level.round_ticks

    def kill(self, ship: Ship, how: str, by: int | None = None) -> None:
        if ship.alive:
            ship.alive = False
            ship.vanish()
            self.events.append(event(how, ship.place, ship.id, by))

    def party(self) -> Party:
        ships, limit = self.level.ships, self.level.round_ticks
        return Party(
            hits=[ship.round_hits for ship in self.ships] if limit else None,
            pickups=[pickup.orb() for pickup in self.drifters.pickups],
            ram=ships.ram,
            reload=ships.reload if ships.reload > 1 else None,
            steal=ships.steal if ships.steal != HIT_ENERGY else None,
            rocks=[rock.orb() for rock in self.drifters.rocks],
            sun_pull=self.level.suns.pull,
            suns=[sun.orb() for sun in self.suns.suns],
            thrust=ships.thrust,
            ticks_left=limit - self.tick if limit else None,
            width=self.level.width if self.level.width > 1 else None,
        )

    def _move_missiles(self) -> None:
        burns = self.suns.burns
        self.missiles.remove([missile for missile in self.missiles.flying if burns(missile.place)])
        self.missiles.fly(self.suns, self.level.width)

    def _strike_and_seek(self) -> None:
        """Oldest first: a ship that one missile kills is no target for the next."""
        targets = {ship: ship.place for ship in self.living}
        in_reach: dict[Missile, list[Ship]] = {}
        for ship, place in targets.items():
            for missile in self.missiles.near(place, HIT_RADIUS, apart_from=ship.id):
                in_reach.setdefault(missile, []).append(ship)
        struck = []
        for missile in self.missiles.flying:
            if missile in in_reach and (victims := [ship for ship in in_reach[missile] if ship.alive]):
                self._rob(victims[0], self.ships[missile.owner], self.level.ships.steal, "hit", missile.place)
                struck.append(missile)
            elif missile.type == "SEEKING":
                _seek(missile, targets)
        self.missiles.remove(struck)

    def _move_ships(self, ships: list[Ship]) -> None:
        for ship in ships:
            place = ship.place
            if self.suns.burns(place):
                self.kill(ship, "burnt")
            else:
                ship.velocity = ship_fall(place, ship.velocity + self.suns.pull(place), ship.energy)
        if self._has_drifters:
            self.drifters.fall(self.suns)
        self.suns.steer()
        self.space.step(1)
        self.suns.settle()
        for flyer in (*ships, *self.drifters.rocks, *self.drifters.pickups):
            flyer.wrap(self.level.width)

    def _obey(self, ship: Ship, move: Move) -> None:
        """An unaffordable move still works, and kills the ship. With no energy at all, only weapons do."""
        if weapon := WEAPONS.get(move):
            if ship.fired_at is not None and self.tick - ship.fired_at < self.level.ships.reload:
                return
            place = ship.place
            heading = direction(place) if move == "MINE" else ship.heading
            self.missiles.launch(weapon, ship.id, place, heading)
            self.events.append(event(weapon.type.lower(), place, ship.id))
            ship.fired_at = self.tick
        elif move == "PASS" or not ship.energy:
            return
        elif move == "ACCELERATE":
            ship.velocity += rect(self.level.ships.thrust, ship.heading)
            ship.thrust_at = self.tick
        else:
            ship.turn(1 if move == "RIGHT" else -1)
        self._drain(ship, COSTS[move])

    def _settle_bumps(self) -> None:
        self.random.shuffle(self._bumps)
        for bump in self._bumps:
            ship, other = bump.ship, bump.other
            place = ship.place + bump.towards * ship.radius
            if other and self.level.ships.ram and bump.nose_first and other.alive:
                self._rob(other, ship, self.level.ships.ram, "ram", place)
            elif other:
                self.events.append(event("bump", place, ship.id))
            elif self.level.rocks:
                self.events.append(event("crash", place, ship.id))
                self._drain(ship, self.level.rocks.damage)
        self._bumps.clear()

    def _rob(self, victim: Ship, robber: Ship, energy: int, how: str, place: complex) -> None:
        self.events.append(event(how, place, victim.id, robber.id))
        self._drain(victim, energy, robber.id)
        robber.record.hits += 1
        if self.level.round_ticks:
            robber.round_hits += 1
        if robber.alive:
            robber.energy += energy

    def _drain(self, ship: Ship, energy: int, by: int | None = None) -> None:
        ship.energy = max(0, ship.energy - energy)
        if not ship.energy:
            self.kill(ship, "drained" if by is None else "destroyed", by)


def _seek(missile: Missile, targets: dict[Ship, complex]) -> None:
    here = missile.place
    if ways := [place - here for ship, place in targets.items() if ship.alive and ship.id != missile.owner]:
        missile.heading = direction(min(ways, key=abs))
