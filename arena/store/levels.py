"""Level files: Arena's own, and those in the user's `levels/GAME` folder."""

from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.setup import Level
from arena.store.fields import read_fields
from arena.store.paths import LEVELS
from arena.store.textfile import hidden_suffix_advice, read_file, read_toml


def level_files(game: AnyGame, data_dir: Path) -> dict[str, Path]:
    """By name, the default first. A user's file never replaces one of Arena's: old bots rely on those."""
    files: dict[str, Path] = {}
    suffixes = {".toml", *game.level_formats}
    for folder in (LEVELS, data_dir / "levels"):
        for path in sorted((folder / game.name).glob("*")):
            if path.suffix.lower() in suffixes:
                name = path.stem.lower()
                while name in files:
                    name = f"my-{name}"
                files[name] = path
    return {game.default_level: files[game.default_level], **files}


def find_level(game: AnyGame, name_or_path: str, data_dir: Path) -> Path:
    files = level_files(game, data_dir)
    path = files.get(name_or_path.lower() or game.default_level, Path(name_or_path))
    if not path.is_file():
        for wanted in (path, data_dir / "levels" / game.name / f"{name_or_path}.toml"):
            if advice := hidden_suffix_advice(wanted):
                raise Refusal(advice)
        raise Refusal(f"{game.name} has no level {name_or_path!r}; give a file, or one of {', '.join(files)}")
    return path


def read_level(game: AnyGame, path: Path) -> Level:
    def parse(text: str) -> Level:
        reader = game.level_formats.get(path.suffix.lower())
        level: Level = reader(path.stem, text) if reader else read_fields(read_toml(text), game.level_type)
        return level

    return read_file(path, parse)
