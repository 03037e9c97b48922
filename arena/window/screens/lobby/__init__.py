"""Where a game's next match is put together."""

from arena.window.screens.lobby.lobby import Lobby

__all__ = ["Lobby"]
