"""A series of games between the same bots, in which each seed is played from every seat."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.setup import Level, nth_seed
from arena.lab import series_bots, workers
from arena.lab.series_match import Report, SeriesMatch, play_match
from arena.store.levels import find_level, read_level

_QUEUED_A_WORKER = 8  # so that one long game does not leave the other cores idle


def scored_level(game: AnyGame, name: str, players: int, data_dir: Path) -> Level:
    level = read_level(game, find_level(game, name, data_dir))
    if level.endless:
        raise Refusal(f"the level {name} never ends; choose one with a result")
    if players not in level.seats:
        fewest, most = level.seats[0], level.seats[-1]
        wanted = f"{fewest} to {most}" if fewest < most else str(most)
        raise Refusal(f"the level {name} takes {wanted} players, not {players}; choose another with --level")
    return level


def play_series(first: SeriesMatch, games: int, jobs: int, cluster: str) -> Generator[Report, None, None]:
    """The reports in order. Closing it calls off the rest."""
    if cluster:
        first = replace(first, bots=tuple(map(series_bots.pack, first.bots)))
    else:
        for folder in dict.fromkeys(each.folder for each in first.bots if each.folder):
            series_bots.build(first.game, folder, first.data_dir)
    with _playing(first, range(games), jobs, cluster) as reports:
        opening = next(reports)
        if games == 1 or not opening.overdue:
            yield opening
            yield from reports
            return
    # Else each game would wait as long again.
    news = [f"{name} forfeits every game, as it did not join the first" for name in opening.overdue]
    yield replace(opening, problems=[*opening.problems, *news])
    with _playing(replace(first, absent=opening.overdue), range(1, games), jobs, cluster) as reports:
        yield from reports


@contextmanager
def _playing(first: SeriesMatch, numbers: range, jobs: int, cluster: str) -> Iterator[Iterator[Report]]:
    series, jobs = _matches(first, numbers), min(jobs, len(numbers))
    side_by_side = all(each.folder.shares_machine for each in first.seated if each.folder)
    if not cluster and (jobs == 1 or not side_by_side):
        yield map(play_match, series)
        return
    with workers.cluster(cluster) if cluster else workers.local_cores(jobs) as (executor, count):
        at_once = count * _QUEUED_A_WORKER if side_by_side else 1
        yield workers.play_on(series, executor, at_once)


def _matches(first: SeriesMatch, numbers: Iterable[int]) -> Iterator[SeriesMatch]:
    for number in numbers:
        nth, shift = divmod(number, len(first.bots))
        yield replace(first, setup=replace(first.setup, seed=nth_seed(first.setup.seed, nth)), shift=shift)
