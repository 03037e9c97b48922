"""Medium digs towards the nearest rival, and bombs it when it is in line.

It reads each fuse, but takes a moment to notice a rival's bomb, and does not foresee a rival's chains.
"""

from arena.games.bomber.bots.field import Cells
from arena.games.bomber.bots.forecast import (
    Fire,
    burning,
    chained_fires,
    flare_ups,
    lone_fires,
    safe_ground,
    safe_moves,
    threats_in,
)
from arena.games.bomber.bots.pilot import Pilot, Plan

_REACTION_TICKS = 12
_MARGIN = 2  # steps
_EAGERNESS = 0.5  # the chance that it takes an opening to drop a bomb
_DETOUR = 6  # steps that it will go for a power-up


class Medium(Pilot):
    def plan(self) -> Plan:
        view, field = self.view, self.field
        own = threats_in(view, field, (bomb for bomb in view.bombs if bomb.owner == view.seat))
        noticed = (bomb for bomb in view.bombs if view.fuse_ticks - bomb.fuse > _REACTION_TICKS)
        known = burning(view, field) + flare_ups(view, field)
        others = lone_fires(field, threats_in(view, field, noticed)) + self.stumbling_blocks
        fires = chained_fires(field, own, known) + others
        if (kick := self.kick()) and kick & safe_ground(field, known)[0]:
            return Plan(kick)
        goals, digging = self._goals(fires)

        in_line = any(rival & field.blast(self.here, view.me.reach) for rival in self.rivals)
        worth_a_bomb = in_line or (digging and self.here & goals)
        if worth_a_bomb and self.bombs_in_hand > 0 and self.random.random() < _EAGERNESS:
            after = chained_fires(field, [*own, self.new_bomb], known) + others
            if moves := safe_moves(field, self.here, safe_ground(field, after, _MARGIN)):
                return Plan(self.towards(goals, moves), drop=True)
        return Plan(self.towards(goals, self.escapes(fires, _MARGIN)))

    def _goals(self, fires: list[Fire]) -> tuple[Cells, bool]:
        """Where to go, and whether that is to break a crate."""
        field = self.field
        if prizes := field.power_ups & field.reachable(self.here, _DETOUR):
            return prizes, False
        rivals = self.rivals
        quarry = self.firing_spots(rivals[0]) if rivals else self.here
        if self.view.ticks >= self.view.closing_tick:
            quarry = field.nearest(field.open, field.middle, walking=False)
        if rivals and quarry & field.reachable(self.here):
            return quarry, False
        return self.digging_spots(quarry, fires), True
