"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from arena.engine.setup import MAX_SEED_LENGTH
from arena.store.paths import default_data_dir

DATA_DIR = default_data_dir()
INTERRUPTED = 130  # the exit code after Ctrl+C
LOCKSTEP_REMARK = (
    "This was in lockstep, with slow bots waited for and no message limit: a live match may differ."
)


def _number(value: float) -> float:
    if value != value:
        raise BadParameter("nan is not a number")
    return value


def _seed(seed: str) -> str:
    if len(seed) > MAX_SEED_LENGTH:
        raise BadParameter(f"a seed may have at most {MAX_SEED_LENGTH} characters")
    if not seed.isprintable():
        raise BadParameter("a seed may have only characters that show")
    return seed


Game = Annotated[str, Argument(metavar="GAME")]
Bots = Annotated[
    list[str], Argument(metavar="BOT...", help="A bot's folder, house:easy, house:medium or house:hard.")
]
LevelName = Annotated[str, Option(metavar="L", help="A level's name, or its file.")]
DataDir = Annotated[
    Path, Option(metavar="DIR", file_okay=False, help="Where settings, bots, results and logs are kept.")
]
Seed = Annotated[
    str, Option(metavar="S", callback=_seed, help="The first match's seed; later ones follow from it.")
]
Set = Annotated[list[str] | None, Option("--set", metavar="GAME.KEY=VALUE", help="Change a game's setting.")]
Lan = Annotated[bool, Option("--lan", help="Let other PCs connect. Without it, only this one can.")]
PortOffset = Annotated[int, Option(metavar="N", help="Add this to every port.")]
Speed = Annotated[
    float, Option(metavar="X", min=0.01, max=1e6, callback=_number, help="Pace ticks X times as fast.")
]
Lockstep = Annotated[bool, Option("--lockstep", help="Play each tick as soon as every bot has answered.")]
SeriesLockstep = Annotated[
    bool, Option("--lockstep", help="Wait for slow bots and lift the message limit, as no live match does.")
]
Deadline = Annotated[
    float,
    Option(
        metavar="SECONDS",
        min=0,
        max=3600,
        callback=_number,
        help="The longest that an answer is waited for; 0 is for ever.",
    ),
]
Trace = Annotated[bool, Option("--trace", help="Log every message to and from a bot.")]
Fullscreen = Annotated[bool, Option("--fullscreen", help="Fill the screen.")]
Json = Annotated[bool, Option("--json", help="Print JSON lines, for scripts.")]
