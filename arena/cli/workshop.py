"""`arena new-bot`."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from arena.cli.options import DATA_DIR, DataDir, Game


class Language(StrEnum):
    PYTHON = "python"
    JAVASCRIPT = "javascript"


def new_bot(
    game: Game,
    name: Annotated[str, Argument(metavar="NAME")],
    language: Annotated[Language, Option(case_sensitive=False)] = Language.PYTHON,
    data_dir: DataDir = DATA_DIR,
) -> None:
    """Write a small bot that plays at once, into your bots folder."""
    from arena.games import find_game
    from arena.store.bots import bots_dir
    from arena.store.starters import write_starter

    game = find_game(game).name
    print(write_starter(game, name, language, bots_dir(data_dir)))
    print(f"It is listed in the {game} lobby. To try it from here: arena match {game} {name} house:easy")
