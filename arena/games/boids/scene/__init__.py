from arena.games.boids.scene.backdrop import stage
from arena.games.boids.scene.cues import cue
from arena.games.boids.scene.play import scene

__all__ = ["cue", "scene", "stage"]
