"""What few people need of a lobby: its seed, its lock and the inspector."""

from functools import partial

from arena import link
from arena.engine.setup import MAX_SEED_LENGTH
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.text_entry import TextEntry
from arena.window.pages.workshop.debugger import INSPECTOR_KEY
from arena.window.pages.workshop.inspector import Inspector
from arena.window.shell import Shell

SEED_HINT = "The same seed gives the same start. Leave it empty for a new one each match."


def open_options(shell: Shell, lobby: link.LobbyInfo) -> None:
    seed = f"Seed: {lobby.seed or 'a new one each match'}"
    lock = partial(shell.send, link.Lock(lobby.game, not lobby.locked))
    inspect = partial(open_inspector, shell, lobby.game)
    options = [
        Option(seed, partial(_ask_seed, shell, lobby), "shuffle", "The same seed gives the same start."),
        Option("Unlock" if lobby.locked else "Lock", lock, "lock", "A lock keeps out new bots and guests."),
        Option(f"Inspector ({INSPECTOR_KEY})", inspect, "bot", "What each bot hears, says and prints."),
    ]
    shell.open(Choice(shell, "Options", options))


def open_inspector(shell: Shell, game: str) -> None:
    shell.open(Inspector(shell, game=game))


def _ask_seed(shell: Shell, lobby: link.LobbyInfo) -> None:
    def choose(seed: str) -> None:
        shell.send(link.ChooseSeed(lobby.game, seed))

    shell.open(TextEntry(shell, "Seed", lobby.seed, choose, limit=MAX_SEED_LENGTH, hint=SEED_HINT))
