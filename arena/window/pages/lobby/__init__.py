"""Where a game's next match is put together."""

from arena.window.pages.lobby.lobby import Lobby

__all__ = ["Lobby"]
