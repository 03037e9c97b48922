from arena.games.boids.reception.desk import BoidsReception

__all__ = ["BoidsReception"]
