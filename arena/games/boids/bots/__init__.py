"""The house bots. Each only chooses where its boids should be; `flocking` flies them there."""

from arena.games.boids.bots.easy import Easy
from arena.games.boids.bots.hard import Hard
from arena.games.boids.bots.medium import Medium

__all__ = ["Easy", "Hard", "Medium"]
