"""Runs a tournament: one game after another, each saved before the next."""

from __future__ import annotations

import asyncio
import logging
from math import ceil
from typing import TYPE_CHECKING

from arena.engine.errors import Refusal
from arena.host.referee import flat_out, referee
from arena.host.screens.visitor import Visitor
from arena.host.showing import player_info
from arena.host.table import Table
from arena.host.tournament.lineup import Lineup
from arena.host.tournament.terms import read_terms, seats_by_game
from arena.league import formats
from arena.league.board import Board, BoardMatch, Bout, Ranks
from arena.league.results import Progress, Ruling
from arena.league.scoreboard import Scoreboard
from arena.link import PlayerInfo
from arena.link.league import Awaited, Tournament
from arena.store.bots import BotFolder

if TYPE_CHECKING:
    from arena.host.host import Host

log = logging.getLogger(__name__)

_INTERVAL_SECONDS = 10  # before a game on the big screen, in which the room sees the podium and the board
_CHECK_SECONDS = 0.05


class Director:
    def __init__(self, host: Host, progress: Progress) -> None:
        self.plan = progress.plan
        self.paused = False
        self._host = host
        self._terms = read_terms(host, self.plan)
        self._scoreboard = Scoreboard(progress, seats_by_game(self._terms))
        self._barred = set(progress.disqualified)  # the scoreboard shows each once it is saved
        self._built: set[BotFolder] = set()
        self._task: asyncio.Task[None] | None = None
        self._closed = False
        self._meeting: BoardMatch | None = None
        self._lineup: Lineup | None = None
        self._table: Table | None = None
        self._last_seen: int | None = None
        self._seconds_left: int | None = None
        self._update()

    @property
    def board(self) -> Board:
        return self._scoreboard.board

    @property
    def news(self) -> Tournament:
        meeting, lineup, table = self._meeting, self._lineup, self._table
        gathering = self._wanted(meeting, lineup) if meeting and lineup and not table else []
        return Tournament(
            plan=self.plan,
            board=self.board,
            up_next=meeting.key if meeting else "",
            awaited=[
                Awaited(
                    each,
                    lineup.source(each).kind == "person",
                    lineup.is_ready(each),
                    self._person(each, lineup),
                )
                for each in gathering
                if lineup
            ],
            seconds_left=self._seconds_left,
            match=table.id if table and not table.pace.forgiving else None,
            paused=self.paused,
            last_match=self._last_seen,
        )

    def _person(self, entrant: int, lineup: Lineup) -> PlayerInfo | None:
        if lineup.source(entrant).kind != "person" or not lineup.is_ready(entrant):
            return None
        return player_info(lineup._venue.game, lineup.players[entrant], None)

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
        meeting = next((meeting for _, meeting in formats.matches(self.board) if meeting.key == key), None)
        if meeting is None:
            raise Refusal("That game is no longer part of the tournament.")
        if ranks is not None and (
            len(ranks) != len(meeting.seats) or not set(ranks) <= {None, *range(1, len(ranks) + 1)}
        ):
            raise Refusal(f"Give each of the {len(meeting.seats)} players a place, or a forfeit.")
        if self._table and self._table.over and meeting == self._meeting:
            raise Refusal("That game has just ended. Correct it once its result shows.")
        self._note(meeting, ranks)  # first, since that calls the game off if it is in play
        ruling = Ruling(self.plan.name, key, ranks)
        await self._host.archive.write(lambda results: results.commit(None, ruling))

    async def disqualify(self, entrant: int, disqualified: bool) -> None:
        if entrant not in range(len(self.plan.entrants)):
            raise Refusal("There is no such entrant.")
        (self._barred.add if disqualified else self._barred.discard)(entrant)
        barred = sorted(self._barred)
        await self._host.archive.write(lambda results: results.save_tournament(self.plan, barred))
        self._scoreboard.disqualify(entrant, disqualified)
        self._update()

    def _note(self, meeting: BoardMatch, ranks: Ranks | None) -> None:
        self._scoreboard.note(meeting, ranks)
        self._update()

    def _update(self) -> None:
        unplayed = formats.unplayed(self.board)
        if self._task is None and not (self.paused or self._closed) and (first := next(unplayed, None)):
            self._task = self._host.spawn(self._play_bout(first[0]))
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
        game = bout.matches[0].game
        venue = self._host.venue(game)
        lineup = self._lineup = Lineup(self._host, venue, self.plan.entrants, self._built)
        venue.settings = self._terms[game].settings
        try:
            while meeting := self._next_in(bout, game):
                self._meeting = meeting
                ranks = await self._play(meeting, lineup)
                self._meeting = self._table = None
                self._note(meeting, ranks)
                await lineup.after_game()
        finally:
            if venue.settings is self._terms[game].settings:  # else the next tournament has begun
                venue.settings = venue.own_settings
            await lineup.dismiss()

    def _next_in(self, bout: Bout, game: str) -> BoardMatch | None:
        first, meeting = next(formats.unplayed(self.board), (bout, None))
        return meeting if meeting and (first.entrants, meeting.game) == (bout.entrants, game) else None

    def _wanted(self, meeting: BoardMatch, lineup: Lineup) -> list[int]:
        return [each for each in meeting.seats if each not in lineup.absent | self._scoreboard.disqualified]

    async def _play(self, meeting: BoardMatch, lineup: Lineup) -> Ranks | None:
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
        terms, seed = self._terms[meeting.game], formats.seed_of(self.plan, meeting)
        table = await referee(
            host.venue(meeting.game), players, (terms.level_name, terms.level), seed, pace, prepare
        )
        if table.match.result is None:
            self.paused = not table.restarting
            return None
        return _ranks(meeting, present, table)

    async def _gather(self, meeting: BoardMatch, lineup: Lineup, at_least: float) -> None:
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


def _ranks(meeting: BoardMatch, present: list[int], table: Table) -> Ranks:
    """Among the entrants: house bots that only made up the number do not count."""
    match = table.match
    seats = {entrant: seat for seat, entrant in enumerate(present) if seat not in match.forfeits}
    placed = {entrant: (match.result or [])[seat].rank for entrant, seat in seats.items()}
    best_first = sorted(placed.values())
    return tuple(best_first.index(placed[each]) + 1 if each in placed else None for each in meeting.seats)
