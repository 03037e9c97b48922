"""Hard foresees every chain and falling wall, and wins by surprise.

Three seconds are enough for anyone to walk away from a bomb. So it plants one as a detonator, and at the last
moment drops another in that one's path, which then goes off long before its own fuse would.
"""

from arena.games.bomber.bots.field import Cells
from arena.games.bomber.bots.forecast import (
    STEP_TICKS,
    Fire,
    Threat,
    barrel_paths,
    burning,
    burnt_by,
    chained_fires,
    falling_walls,
    flare_ups,
    safe_ground,
    safe_moves,
    survivable,
    threats_in,
)
from arena.games.bomber.bots.pilot import Pilot, Plan

_FIGHTING_DISTANCE = 6  # cells
_RIVAL_REACTION = 3  # steps
_DETOUR = 8  # steps that it will go for a power-up
_HEAD_START = 10  # fuses before the walls close, at which it makes for the middle
_PLANT = 0.5  # the chance of planting a detonator when it could


class Hard(Pilot):
    def plan(self) -> Plan:
        view, field = self.view, self.field
        self._threats = threats_in(view, field, view.bombs)
        self._known = burning(view, field) + flare_ups(view, field)
        self._walls = falling_walls(view, field)
        self._near = [cell for cell in self.rivals if field.distance(cell, self.here) <= _FIGHTING_DISTANCE]
        fires = self._fires()
        goals, digging = self._goals(fires)

        if self.bombs_in_hand > 0 and (moves := self._moves_with_a_drop(fires, digging, goals)):
            return Plan(self.towards(goals, moves), drop=True)
        if (kick := self.kick()) and kick & self._safe_moves(fires, margin=_RIVAL_REACTION):
            return Plan(kick)
        moves = self._safe_moves(fires + self.stumbling_blocks) or self.escapes(fires + self._walls, 0)
        return Plan(self.towards(goals, moves & self._wary_moves() or moves))

    def _moves_with_a_drop(self, fires: list[Fire], digging: bool, goals: Cells) -> Cells:
        """Where it could step after dropping a bomb; nowhere, if that would be pointless or unsafe."""
        digging = digging and bool(self.here & goals)
        if not (digging or self._near):
            return 0
        after = self._fires(self.new_bomb)
        if self._traps_a_rival(fires, after):
            moves = self._safe_moves(after)
            return moves & self._wary_moves(self.new_bomb) or moves
        if digging or self._wants_a_detonator():
            return self._safe_moves(after, margin=1) & self._wary_moves(self.new_bomb)
        return 0

    def _fires(self, *extra: Threat) -> list[Fire]:
        return chained_fires(self.field, [*self._threats, *extra], self._known)

    def _safe_moves(self, fires: list[Fire], margin: int = 0) -> Cells:
        """Fire cannot hurt it for a while after a hit, but walls can."""
        shield = self.view.me.shield
        harmful = [fire._replace(first=max(fire.first, shield + 1)) for fire in fires if fire.last > shield]
        return safe_moves(self.field, self.here, safe_ground(self.field, harmful + self._walls, margin))

    def _wary_moves(self, *extra: Threat) -> Cells:
        """The moves that stay safe from barrels and stray kicks, and if the rivals nearby all drop a bomb."""
        view = self.view
        reach = max((rival.reach for rival in view.rivals), default=0)
        feared = [] if self._must_gamble else [Threat(view.fuse_ticks, cell, reach) for cell in self._near]
        fires = self._fires(*extra, *feared)
        hazards = barrel_paths(view, self.field, fires) + self.stumbling_blocks
        return self._safe_moves(fires + hazards, margin=1 if view.me.kicks else 0)

    @property
    def _must_gamble(self) -> bool:
        """Under the walls, whoever has most lives lasts longest. Without a lead, caution cannot win."""
        leads = all(self.view.me.lives > rival.lives for rival in self.view.rivals)
        return not leads and self.view.ticks > self.view.closing_tick / 2

    def _traps_a_rival(self, before: list[Fire], after: list[Fire]) -> bool:
        """Whether the new bomb catches a rival who needs a moment to react, and was safe without it."""
        return any(self._is_caught(cell, after) and not self._is_caught(cell, before) for cell in self._near)

    def _is_caught(self, rival: Cells, fires: list[Fire]) -> bool:
        safe = safe_ground(self.field, fires + self._walls)
        frozen = all(rival & ground for ground in safe[:_RIVAL_REACTION])
        return not (frozen and rival & survivable(self.field, safe[_RIVAL_REACTION:]))

    def _wants_a_detonator(self) -> bool:
        return bool(self._near) and self.bombs_in_hand > 1 and self.random.random() < _PLANT

    def _goals(self, fires: list[Fire]) -> tuple[Cells, bool]:
        """Where to go, and whether that is to break a crate."""
        view, field = self.view, self.field
        within_reach = field.reachable(self.here)
        rivals = self.rivals
        if view.ticks > view.closing_tick - _HEAD_START * view.fuse_ticks:
            refuge = field.nearest(field.open | field.crates, field.middle, walking=False)
            if not refuge & within_reach:
                return self.digging_spots(refuge, fires), True
            if view.ticks > view.closing_tick and not self._near:
                return refuge, False
        if prizes := field.power_ups & field.reachable(self.here, _DETOUR):
            return prizes, False
        if not rivals or not rivals[0] & within_reach:
            return self.digging_spots(rivals[0] if rivals else self.here, fires), True
        # The place for the second bomb is in a detonator's path, with the rival in line.
        in_line = self.firing_spots(rivals[0])
        pending = burnt_by(fire for fire in fires if fire.first > STEP_TICKS)
        return (in_line & pending if self.bombs_in_hand > 0 else 0) or in_line, False
