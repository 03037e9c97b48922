"""A series of games between the same bots, in which each seed is played from every seat."""

from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.setup import Level, nth_seed
from arena.lab import series_bots
from arena.lab.cluster import cluster_workers
from arena.lab.report import Report, SeriesMatch
from arena.lab.workers import local_workers
from arena.store.bots import BotFolder
from arena.store.levels import find_level, read_level
from arena.store.sources import OWN_FILE_ADVICE, Sources


def scored_level(game: AnyGame, name: str, players: int, data_dir: Path) -> Level:
    level = read_level(game, find_level(game, name, data_dir))
    if level.endless:
        raise Refusal(f"the level {name} never ends; choose one with a result")
    if players not in level.seats:
        fewest, most = level.seats[0], level.seats[-1]
        wanted = f"{fewest} to {most}" if fewest < most else str(most)
        raise Refusal(f"the level {name} takes {wanted} players, not {players}; choose another with --level")
    return level


class Series:
    def __init__(self, first: SeriesMatch, games: int, jobs: int | None, cluster: str) -> None:
        """Builds the bots."""
        self._next, self._games, self._jobs, self._cluster = first, games, jobs, cluster
        self._first_seed = first.setup.seed
        self._finished: dict[int, Report] = {}  # and not yet given out
        self._sources: dict[BotFolder, Sources] = {}
        self._first_new_run = 0  # as `Sources` means it
        self._prepare()

    def play(self) -> Generator[list[Report], None, None]:
        """Several times a second, the reports that are next in order. Closing it calls off the rest."""
        first, given = self._next, 0
        with (
            cluster_workers(first, self._cluster)
            if self._cluster
            else local_workers(first, self._games, self._jobs)
        ) as workers:
            while given < self._games:
                while self._next.number < self._games and workers.has_room:
                    workers.start(self._take_next())
                if reports := workers.wait():
                    self._check_sources(reports)
                self._finished |= {report.planned.number: self._learn_from(report) for report in reports}
                ready = []
                while given in self._finished:
                    ready.append(self._finished.pop(given))
                    given += 1
                yield ready

    def take_leftovers(self) -> list[Report]:
        """Once it has been cut short, the games that were played and were waiting for an earlier one."""
        return [self._finished.pop(number) for number in sorted(self._finished)]

    def _prepare(self) -> None:
        first = self._next
        if self._cluster:
            self._next = replace(first, bots=tuple(map(series_bots.pack, first.bots)))
            return
        folders = dict.fromkeys(each.folder for each in first.bots if each.folder)
        for folder in folders:
            series_bots.build(first.game, folder, first.data_dir)
        self._sources = {folder: Sources.of(folder) for folder in folders if self._games > 1}

    def _take_next(self) -> SeriesMatch:
        planned, self._next = self._next, replace(self._next, number=self._next.number + 1)
        seed = nth_seed(self._first_seed, planned.number // len(planned.bots))
        return replace(planned, setup=replace(planned.setup, seed=seed))

    def _check_sources(self, reports: list[Report]) -> None:
        is_new = any(report.planned.number >= self._first_new_run for report in reports)
        self._first_new_run = self._first_new_run or self._next.number
        for folder, sources in self._sources.items():
            if saved := sources.saved_file(folder, after_new_run=is_new):
                raise Refusal(
                    f"{folder.path / saved} has changed, so the series stops: "
                    f"two versions of {folder.name} must not share a verdict. {OWN_FILE_ADVICE}"
                )

    def _learn_from(self, report: Report) -> Report:
        """What later games need not wait to find out again."""
        self._next = replace(self._next, skippers=report.skippers)
        if report.planned.number or self._next.number == self._games:
            return report
        self._next = replace(self._next, absent=report.overdue)
        news = [f"{name} forfeits every game, as it did not join the first" for name in report.overdue]
        return replace(report, problems=[*report.problems, *news])
