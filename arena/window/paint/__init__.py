"""Draws any game's stage and scenes. Surfaces that it returns are shared: copy one before changing it."""

from arena.window.paint.light import halo
from arena.window.paint.panels import badge, portrait, rounded
from arena.window.paint.picture import Picture
from arena.window.paint.sprites import art

__all__ = ["Picture", "art", "badge", "halo", "portrait", "rounded"]
