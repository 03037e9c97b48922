"""The house bots. Each sees a `View` every third step, and keeps to the message limit."""

from arena.games.pong.bots.easy import Easy
from arena.games.pong.bots.hard import Hard
from arena.games.pong.bots.medium import Medium

__all__ = ["Easy", "Hard", "Medium"]
