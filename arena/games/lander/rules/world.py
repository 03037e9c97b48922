"""One match."""

from collections.abc import Sequence

from msgspec.structs import replace

from arena.engine.world import Event, Outcome, World, ranks
from arena.games.lander.level import Setup
from arena.games.lander.rules.craft import GRAVITY, Craft
from arena.games.lander.rules.fleet import Fleet
from arena.games.lander.rules.score import distance, score
from arena.games.lander.rules.solid import RigidBodies
from arena.games.lander.rules.stars import StarField
from arena.games.lander.rules.touchdown import touch_ground
from arena.games.lander.rules.wind import Weather
from arena.games.lander.site import site_in, start_of
from arena.games.lander.state import Command, Snapshot


class Moon(World[Snapshot, Command]):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.level = level = setup.level
        self.site = site_in(setup)
        self.tick = -1
        self.wind = 0.0
        self.crafts = [Craft(seat, start_of(setup, seat), level.fuel) for seat in range(setup.seats)]
        self._landers = [craft.lander for craft in self.crafts]
        self.space.gravity = (0.0, -GRAVITY)
        self.space.add(*(craft.body for craft in self.crafts))
        self._fleet = Fleet(self.space, self.crafts)
        self._weather = Weather(level.wind, setup.random("wind")) if level.wind else None
        self._solid = RigidBodies(self.space, setup, self.crafts) if level.solid else None
        self._stars = StarField(setup, level.stars, self._landers) if level.stars else None

    def step(self, commands: Sequence[Sequence[Command]]) -> None:
        self.tick += 1
        solid = self._solid
        if self._weather:
            self.wind = self._weather.wind(self.tick)
        for craft in self.crafts:
            lander = craft.lander
            had_fuel = lander.fuel
            craft.obey(commands[craft.seat])
            craft.turn(self.level.thrusters)
            craft.thrust(self.wind, lander.landed and not solid)
            if had_fuel and not lander.fuel:
                self.events.append(Event("empty", lander.x, lander.y, craft.seat))
        if solid:
            solid.prepare(self.tick)
            self.space.step(1)
            solid.settle(self.tick, self.events)
        else:
            self.space.step(1)
            self._fleet.follow_bodies()
            for craft in self.crafts:
                touch_ground(craft, self.site.ground, self.tick, self.events)
        if self._stars:
            self._stars.step(self.tick, self.events)
        if self._is_over():
            self.result = self._outcomes()

    def snapshot(self) -> Snapshot:
        landers = [*map(replace, self._landers)]
        sky = self._stars.sky(self.wind) if self._stars else self.wind
        return Snapshot(self.tick, landers, sky, self._solid.snapshot() if self._solid else None)

    def leave(self, seat: int) -> None:
        self.crafts[seat].obey([Command("off", "off")])

    def is_out(self, seat: int) -> bool:
        return self.crafts[seat].lander.done

    def _is_over(self) -> bool:
        for lander in self._landers:
            if not lander.done:
                return self.tick >= self.level.last_tick
        return True

    def _outcomes(self) -> list[Outcome]:
        final, flag = self.snapshot(), self.site.flag
        distances = [distance(final, craft.seat, flag) for craft in self.crafts]
        scores = [score(self.level, final, seat, away) for seat, away in enumerate(distances)]
        # Stars give few points, and so many ties.
        tie_breaks = [-away if self._stars else 0.0 for away in distances]
        places = ranks([(points, second) for (points, _), second in zip(scores, tie_breaks, strict=True)])
        return [Outcome(rank, points, reason) for rank, (points, reason) in zip(places, scores, strict=True)]
