"""The organiser's orders about tournaments, results and replays."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from arena.engine.errors import Refusal
from arena.engine.text import printable
from arena.host.screens.playback import Playback, tell_why_not
from arena.host.tournament.director import Director
from arena.host.tournament.lineup import connected_bots
from arena.host.tournament.terms import check_plan
from arena.league.export import export
from arena.league.plan import Source
from arena.league.recorder import replays_dir
from arena.league.replay import Replay, read_header
from arena.league.replay_file import SUFFIX
from arena.league.results import Progress, Results
from arena.link import Notice, league

if TYPE_CHECKING:
    from arena.host.host import Host
    from arena.host.screens.orders import Handlers
    from arena.host.screens.screen import Screen

_ROWS = 200

# A long replay can still be loading when its screen has moved on.
_wanted_replays: WeakKeyDictionary[Screen, league.OpenReplay] = WeakKeyDictionary()


def director_of(host: Host) -> Director:
    if host.director is None:
        raise Refusal("No tournament is open.")
    return host.director


async def _ask_entrants(screen: Screen, _: league.AskEntrants) -> None:
    host, candidates = screen.host, []
    await host.poll_folders()
    for game, venue in host.venues.items():
        for bot in connected_bots(host, venue):
            candidates.append(
                league.Candidate(
                    printable(bot.name), game, Source("connected", bot.name, bot.contact.address)
                )
            )
        for folder in host.folders[game]:
            if not folder.problem:
                candidates.append(league.Candidate(folder.name, game, Source("folder", folder.folder)))
    screen.tell(league.Entrants(candidates, await _saved_tournaments(host)))


async def _saved_tournaments(host: Host) -> list[str]:
    with suppress(Refusal):  # a tournament can still be played, and saving it will say what is wrong
        return await host.archive.ask(Results.tournaments)
    return []


async def _begin(screen: Screen, order: league.BeginTournament) -> None:
    host = screen.host
    plan = replace(order.plan, settings=(*host.settings, *order.plan.settings))
    check_plan(host, plan)
    if plan.name in await _saved_tournaments(host):
        raise Refusal(f"There is already a tournament called {plan.name}. Resume it, or choose another name.")
    await host.archive.write(lambda results: results.save_tournament(plan, []))
    host.direct(Progress(plan))


async def _resume(screen: Screen, order: league.ResumeTournament) -> None:
    progress = await screen.host.archive.ask(lambda results: results.progress(order.name))
    if progress is None:
        raise Refusal(f"There is no tournament called {order.name:.60}.")
    screen.host.direct(progress)
    director_of(screen.host).pause(order.paused)


async def _ask_leaderboard(screen: Screen, order: league.AskLeaderboard) -> None:
    def query(results: Results) -> league.Leaderboard:
        history = results.history(order.game, order.contestant, _ROWS) if order.contestant else []
        return league.Leaderboard(
            order.game, results.leaderboard(order.game, _ROWS), order.contestant, history
        )

    screen.tell(await screen.host.archive.ask(query))


async def _export(screen: Screen, order: league.Export) -> None:
    data_dir = screen.host.options.data_dir
    path = data_dir / "exports" / f"results-{time.strftime('%Y-%m-%d-%H%M%S')}.{order.format}"

    def write() -> None:
        results = Results(data_dir)  # its own, so that a long export holds up no match's result
        try:
            export(results.records(), path)
        finally:
            results.close()

    await asyncio.to_thread(write)
    screen.tell(Notice(f"The results are in {path}", problem=False))


def _list_replays(folder: Path, order: league.AskReplays) -> league.Replays:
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


async def _ask_replays(screen: Screen, order: league.AskReplays) -> None:
    screen.tell(await asyncio.to_thread(_list_replays, replays_dir(screen.host.options.data_dir), order))


def _delete_replay(screen: Screen, order: league.DeleteReplay) -> None:
    path = Path(order.path)
    if path.parent != replays_dir(screen.host.options.data_dir) or path.suffix != SUFFIX:
        raise Refusal("Only a replay in the replays folder can be deleted from here.")
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path} cannot be deleted: {error.strerror}") from None


def _replay_path(host: Host, order: league.OpenReplay) -> Path:
    if order.match is None:
        return replays_dir(host.options.data_dir) / order.path
    if path := host.floor.table(order.match).replay:
        return path
    raise Refusal("That match has no replay.")


async def _open_replay(screen: Screen, order: league.OpenReplay) -> None:
    _wanted_replays[screen] = order
    try:
        replay = await asyncio.to_thread(Replay, _replay_path(screen.host, order))
        if _wanted_replays.get(screen) is order and not screen.connection.closed:
            screen.play_back(Playback(screen, replay, order.last_seconds))
    except Refusal as refusal:
        if _wanted_replays.get(screen) is order:
            tell_why_not(screen, refusal)


async def _close_replay(screen: Screen, _: league.CloseReplay) -> None:
    """A coroutine, so that it keeps its turn after an `OpenReplay`."""
    _wanted_replays.pop(screen, None)
    screen.play_back(None)


def _seek(screen: Screen, order: league.Seek) -> None:
    if screen.playback:
        screen.playback.seek(order.tick, order.speed)


HANDLERS: Handlers = {
    league.AskEntrants: _ask_entrants,
    league.BeginTournament: _begin,
    league.ResumeTournament: _resume,
    league.PauseTournament: lambda screen, order: director_of(screen.host).pause(order.paused),
    league.CloseTournament: lambda screen, _: screen.host.direct(None),
    league.CorrectGame: lambda screen, order: director_of(screen.host).correct(order.key, order.ranks),
    league.Disqualify: lambda screen, order: director_of(screen.host).disqualify(
        order.entrant, order.disqualified
    ),
    league.AskLeaderboard: _ask_leaderboard,
    league.Export: _export,
    league.AskReplays: _ask_replays,
    league.DeleteReplay: _delete_replay,
    league.OpenReplay: _open_replay,
    league.Seek: _seek,
    league.CloseReplay: _close_replay,
}
