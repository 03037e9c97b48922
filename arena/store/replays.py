"""The replays folder, as screens list it."""

from contextlib import suppress
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.text import printable
from arena.league.replay import read_header
from arena.league.replay_file import SUFFIX
from arena.link import league


def list_replays(folder: Path, order: league.AskReplays) -> league.Replays:
    sizes = {}
    for path in folder.glob(f"*{SUFFIX}"):
        with suppress(OSError):
            sizes[path] = path.stat().st_size
    listed = sorted((path for path in sizes if order.game in path.name), reverse=True)
    page = []
    for path in listed[order.skip : order.skip + league.REPLAYS_A_PAGE]:
        try:
            header = read_header(path)
            names = list(map(printable, header.players))
            page.append(
                league.ReplayInfo(str(path), header.game, header.title, names, header.began, sizes[path])
            )
        except Refusal as refusal:
            page.append(league.ReplayInfo(str(path), "", str(refusal), [], 0, sizes[path]))
    return league.Replays(order.game, page, order.skip, len(listed), sum(sizes.values()), str(folder))


def delete_replay(folder: Path, path: Path) -> None:
    if path.parent != folder or path.suffix != SUFFIX:
        raise Refusal("Only a replay in the replays folder can be deleted from here.")
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path} cannot be deleted: {error.strerror}") from None
