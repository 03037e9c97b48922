"""Easy potters about and breaks crates. It hunts nobody, and now and then daydreams next to a bomb."""

from random import Random

from arena.games.bomber.bots.field import Cells
from arena.games.bomber.bots.forecast import burning, burnt_by, falling_walls, lone_fires, threats_in
from arena.games.bomber.bots.pilot import Pilot, Plan

_DAWDLE = 0.5  # the chance, each step, that it stands still when it is in no danger
_BOMB_A_CRATE = 0.3
_OVERLOOK_OWN = 0.08  # the chance that it never notices a bomb
_OVERLOOK_OTHER = 0.5
_STROLL = 8  # steps


class Easy(Pilot):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._goal: Cells = 0
        self._noticed: dict[int, bool] = {}

    def plan(self) -> Plan:
        view, field, here = self.view, self.field, self.here
        for bomb in view.bombs:
            overlook = _OVERLOOK_OWN if bomb.owner == view.seat else _OVERLOOK_OTHER
            self._noticed.setdefault(bomb.number, self.random.random() > overlook)
        noticed = [bomb for bomb in view.bombs if self._noticed[bomb.number]]
        danger = burnt_by(burning(view, field) + lone_fires(field, threats_in(view, field, noticed)))
        moves = field.around(here) & field.open

        if view.easy_minds_walls and view.ticks >= view.closing_tick - view.fuse_ticks:
            self._goal = field.nearest(field.reachable(here), field.middle, walking=False)
            danger |= burnt_by(falling_walls(view, field)) & ~self._goal

        if here & danger:
            return Plan(self.towards(field.open & ~danger, moves))
        if self.random.random() < _DAWDLE:
            return Plan(here)
        beside_a_crate = field.around(here) & field.crates
        if beside_a_crate and self.bombs_in_hand == view.me.bombs and self.random.random() < _BOMB_A_CRATE:
            shelter = field.reachable(here, _STROLL) & ~field.blast(here, view.me.reach)
            if shelter:
                return Plan(self.towards(shelter, moves), drop=True)
        if not self._goal & field.open & ~here:
            self._goal = self.pick(field.reachable(here, _STROLL))
        return Plan(self.towards(self._goal, moves & ~danger))
