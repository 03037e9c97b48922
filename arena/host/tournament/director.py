"""Runs a tournament: one game after another, each saved before the next."""

from __future__ import annotations

import asyncio
import logging
from math import ceil
from typing import TYPE_CHECKING

from arena.engine.errors import Refusal
from arena.engine.guide import SKILLS
from arena.engine.setup import Level
from arena.host.referee import flat_out, referee
from arena.host.screens.visitor import Visitor
from arena.host.table import Table
from arena.host.tournament.lineup import Lineup
from arena.league import formats
from arena.league.board import Bout, Meeting, Ranks
from arena.league.plan import Plan
from arena.league.results import Progress, Ruling
from arena.link.league import Awaited, Tournament
from arena.store.bots import BotFolder, find_bot

if TYPE_CHECKING:
    from arena.host.host import Host

log = logging.getLogger(__name__)

_INTERVAL_SECONDS = 10  # before a game on the big screen, in which the room sees the podium and the board
_CHECK_SECONDS = 0.05


def check_plan(host: Host, plan: Plan) -> dict[str, tuple[str, Level]]:
    """Each game's level, with its name."""
    levels = {}
    for game, wanted in plan.levels.items():
        shelf = host.venue(game).shelf
        name = shelf.name_of(wanted) if wanted else shelf.chosen
        levels[game] = name, shelf.level(name)
        if shelf.level(name).endless:
            raise Refusal(f"The level {name} never ends; choose one with a result.")
    formats.check(plan, {game: level.seats for game, (_, level) in levels.items()})
    for source in (entrant.sources[game] for entrant in plan.entrants for game in levels):
        if source.kind == "house" and source.value not in SKILLS:
            raise Refusal(f"{source.value!r:.40} is not a house bot's skill.")
    return levels


def check_folders(host: Host, plan: Plan) -> None:
    for game, source in ((game, entrant.sources[game]) for entrant in plan.entrants for game in plan.levels):
        if source.kind == "folder":
            find_bot(source.value, game, host.options.data_dir)


class Director:
    def __init__(self, host: Host, progress: Progress) -> None:
        self.plan = progress.plan
        self.paused = False
        self._host = host
        self._progress = progress
        self._levels = check_plan(host, self.plan)
        self._built: set[BotFolder] = set()
        self._task: asyncio.Task[None] | None = None
        self._closed = False
        self._meeting: Meeting | None = None
        self._lineup: Lineup | None = None
        self._table: Table | None = None
        self._last_seen: int | None = None
        self._seconds_left: int | None = None
        self._update()

    @property
    def news(self) -> Tournament:
        meeting, lineup, table = self._meeting, self._lineup, self._table
        gathering = self._wanted(meeting, lineup) if meeting and lineup and not table else []
        return Tournament(
            plan=self.plan,
            board=self.board,
            up_next=meeting.key if meeting else "",
            awaited=[
                Awaited(each, lineup.source(each).kind == "person", lineup.is_ready(each))
                for each in gathering
                if lineup
            ],
            seconds_left=self._seconds_left,
            table=table.id if table and not table.pace.forgiving else None,
            paused=self.paused,
            last_table=self._last_seen,
        )

    def pause(self, paused: bool) -> None:
        self.paused = paused
        if self._table:
            self._table.pause(paused)
        self._update()

    def close(self) -> None:
        self._closed = True
        if self._task:
            self._task.cancel()

    def ready(self, visitor: Visitor, slot: int, entrant: int) -> None:
        meeting, lineup = self._meeting, self._lineup
        if not (meeting and lineup) or self._table or entrant not in self._wanted(meeting, lineup):
            raise Refusal("That entrant is not up next.")
        if lineup.source(entrant).kind != "person" or lineup.is_ready(entrant):
            raise Refusal(f"{self.plan.entrants[entrant].name} is spoken for.")
        visitor.stand(slot)
        lineup.enrol(
            entrant,
            visitor.sit(
                self._host.venue(meeting.game), slot, self.plan.entrants[entrant].name, past_lock=True
            ),
        )
        self._host.audience.tournament_changed()

    async def correct(self, key: str, ranks: Ranks | None) -> None:
        meeting = next((meeting for _, meeting in formats.meetings(self.board) if meeting.key == key), None)
        if meeting is None:
            raise Refusal("That game is no longer part of the tournament.")
        if ranks is not None and (
            len(ranks) != len(meeting.seats) or not set(ranks) <= {None, *range(1, len(ranks) + 1)}
        ):
            raise Refusal(f"Give each of the {len(meeting.seats)} players a place, or a forfeit.")
        if self._table and self._table.over and meeting == self._meeting:
            raise Refusal("That game has just ended. Correct it once its result shows.")
        self._note(key, ranks)  # first, since that calls the game off if it is in play
        ruling = Ruling(self.plan.name, key, ranks)
        await self._host.archive.write(lambda results: results.commit(None, ruling))

    async def disqualify(self, entrant: int, disqualified: bool) -> None:
        if entrant not in range(len(self.plan.entrants)):
            raise Refusal("There is no such entrant.")
        barred = self._progress.disqualified
        (barred.add if disqualified else barred.discard)(entrant)
        await self._host.archive.write(lambda results: results.save_tournament(self.plan, sorted(barred)))
        self._update()

    def _note(self, key: str, ranks: Ranks | None) -> None:
        if ranks is None:
            self._progress.results.pop(key, None)
        else:
            self._progress.results[key] = ranks
        self._update()

    def _update(self) -> None:
        seats = {game: level.seats for game, (_, level) in self._levels.items()}
        self.board = formats.board(self.plan, seats, self._progress.results, self._progress.disqualified)
        unplayed = list(formats.unplayed(self.board))
        if self._task is None and unplayed and not (self.paused or self._closed):
            self._task = self._host.spawn(self._play_bout(unplayed[0][0]))
            self._task.add_done_callback(self._bout_ended)
        elif self._task and self._meeting and all(self._meeting != meeting for _, meeting in unplayed):
            self._meeting = None
            self._task.cancel()  # the organiser has settled this game, or changed who is in it
        self._host.audience.tournament_changed()

    def _bout_ended(self, task: asyncio.Task[None]) -> None:
        self._task = self._meeting = self._lineup = self._table = self._seconds_left = None
        if not task.cancelled() and (error := task.exception()):
            log.error("The tournament is paused because of a fault in Arena", exc_info=error)
            self.paused = True
        self._update()

    async def _play_bout(self, bout: Bout) -> None:
        game = bout.meetings[0].game
        lineup = self._lineup = Lineup(self._host, self._host.venue(game), self.plan.entrants, self._built)
        try:
            while meeting := self._next_in(bout, game):
                self._meeting = meeting
                ranks = await self._play(meeting, lineup)
                self._meeting = self._table = None
                self._note(meeting.key, ranks)
                await lineup.after_game()
        finally:
            await lineup.dismiss()

    def _next_in(self, bout: Bout, game: str) -> Meeting | None:
        first, meeting = next(formats.unplayed(self.board), (bout, None))
        return meeting if meeting and (first.entrants, meeting.game) == (bout.entrants, game) else None

    def _wanted(self, meeting: Meeting, lineup: Lineup) -> list[int]:
        return [each for each in meeting.seats if each not in lineup.absent | self._progress.disqualified]

    async def _play(self, meeting: Meeting, lineup: Lineup) -> Ranks | None:
        """None if the organiser stopped it."""
        host = self._host
        unseen = self.plan.unseen and all(lineup.source(each).kind != "person" for each in meeting.seats)
        await self._gather(meeting, lineup, 0 if unseen else _INTERVAL_SECONDS / max(1, host.pace.speed))
        present = self._wanted(meeting, lineup)
        if len(present) < 2:
            walkover = tuple(1 if each in present else None for each in meeting.seats)
            await host.archive.write(
                lambda results: results.commit(None, Ruling(self.plan.name, meeting.key, walkover))
            )
            return walkover

        def prepare(table: Table) -> None:
            self._table = table
            table.ruling = lambda: Ruling(self.plan.name, meeting.key, _ranks(meeting, present, table))
            if not unseen:
                self._last_seen = table.id
                host.floor.feature(table)
            host.audience.tournament_changed()

        players = [lineup.players[each] for each in present]
        pace = flat_out(host.pace.deadline) if unseen else host.pace
        table = await referee(
            host.venue(meeting.game), players, self._levels[meeting.game], meeting.seed, pace, prepare
        )
        if table.match.result is None:
            self.paused = not table.restarting
            return None
        return _ranks(meeting, present, table)

    async def _gather(self, meeting: Meeting, lineup: Lineup, at_least: float) -> None:
        waited = 0.0
        while True:
            for entrant in self._wanted(meeting, lineup):
                if not lineup.is_ready(entrant):
                    await lineup.fetch(entrant)
            wanted = self._wanted(meeting, lineup)
            missing = [each for each in wanted if not lineup.is_ready(each)]
            if waited >= self.plan.patience:
                lineup.absent.update(missing)
            people_said_go = any(lineup.source(each).kind == "person" for each in wanted)
            may_start = not missing and (waited >= at_least or people_said_go)
            if not self.paused and (len(wanted) < 2 or may_start or waited >= self.plan.patience):
                self._seconds_left = None
                return
            seconds_left = ceil(self.plan.patience - waited) if missing else None
            if seconds_left != self._seconds_left or not waited:
                self._seconds_left = seconds_left
                self._host.audience.tournament_changed()
            await asyncio.sleep(_CHECK_SECONDS)
            waited += 0 if self.paused else _CHECK_SECONDS


def _ranks(meeting: Meeting, present: list[int], table: Table) -> Ranks:
    """Among the entrants: house bots that only made up the number do not count."""
    match = table.match
    seats = {entrant: seat for seat, entrant in enumerate(present) if seat not in match.forfeits}
    placed = {entrant: (match.result or [])[seat].rank for entrant, seat in seats.items()}
    best_first = sorted(placed.values())
    return tuple(best_first.index(placed[each]) + 1 if each in placed else None for each in meeting.seats)
