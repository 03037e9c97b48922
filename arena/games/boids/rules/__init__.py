from arena.games.boids.rules.world import BoidsWorld

__all__ = ["BoidsWorld"]
