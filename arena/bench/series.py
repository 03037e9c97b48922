"""A series of a bot that has to be played in real time."""

import json
import subprocess
import tempfile
from pathlib import Path
from time import perf_counter

from arena.bench.row import Row
from arena.games import find_game
from arena.host.launching.tree import python_running
from arena.store.starters import write_starter

_GAMES = 16


async def series(seconds: float) -> list[Row]:
    """The whole command, with its start-up. The bot is Pong's starter, silent where it would pass."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        source = write_starter("pong", "quiet", "python", Path(data)) / "bot.py"
        code = source.read_text(encoding="utf-8").replace('{"msgType": "pass"}', '{"draw": []}')
        source.write_text(code, encoding="utf-8")
        options = "--games", str(_GAMES), "--seed", "1", "--json", "--data-dir", data
        arena = python_running("from arena.cli import main; main()")
        began = perf_counter()
        command = [*arena, "match", "pong", str(source.parent), "house:medium", *options]
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
        took = perf_counter() - began
    longest = (
        max(json.loads(line)["ticks"] for line in lines) * find_game("pong").settings_type().tick_seconds
    )
    return [
        Row(f"{_GAMES} Pong games of a real-time bot", "s", took, longest, "the longest of them", "1.5 times")
    ]
