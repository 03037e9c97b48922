"""The rules of Orbit: `world` plays the rounds, and `round` is one tick's rulebook."""

from arena.games.orbit.rules.world import OrbitWorld

__all__ = ["OrbitWorld"]
