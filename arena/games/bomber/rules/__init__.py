"""The rules: `world` orders the stages of a tick, and each other module holds one subject."""

from arena.games.bomber.rules.world import BomberWorld

__all__ = ["BomberWorld"]
