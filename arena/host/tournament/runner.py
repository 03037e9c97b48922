"""Runs a tournament: one match after another, each saved before the next."""

import asyncio
import logging
from math import ceil

from arena.engine.clock import Clock
from arena.engine.errors import Refusal
from arena.engine.match import Player
from arena.engine.request import MatchRequest, Pace, flat_out, with_stand_ins
from arena.engine.text import printable
from arena.host.game_host import GameHost
from arena.host.launching.launch import fallen
from arena.host.launching.launcher import Launcher
from arena.host.live_match import LiveMatch
from arena.host.matches import Matches
from arena.host.options import FLAT_OUT_DEADLINE
from arena.host.storage import Storage
from arena.host.tournament.lineup import Lineup
from arena.host.tournament.terms import Terms
from arena.host.tournament.versions import Versions
from arena.host.waiting import Changes, Tasks
from arena.league import formats
from arena.league.board import Board, BoardMatch, Bout, Ranks
from arena.league.results import Progress, Ruling, Update
from arena.league.scoreboard import Scoreboard
from arena.league.tournament_match import TournamentMatch
from arena.link.league import Awaited, Tournament
from arena.link.showing import player_info

log = logging.getLogger(__name__)

_INTERVAL_SECONDS = 10  # before a match on the big screen, in which the room sees the podium and the board


class TournamentRunner:
    def __init__(
        self,
        progress: Progress,
        terms: dict[str, Terms],
        matches: Matches,
        launcher: Launcher,
        storage: Storage,
        clock: Clock,
        tasks: Tasks,
        news_changes: Changes,
    ) -> None:
        self.plan, self.paused = progress.plan, False
        self.has_had_players = False  # since it was opened
        self.people: dict[int, str] = {}  # by entrant, the contestants who have answered its calls
        self._terms, self._matches, self._launcher, self._storage = terms, matches, launcher, storage
        self._clock, self._tasks, self._news_changes = clock, tasks, news_changes
        self._scoreboard = Scoreboard(progress, {game: each.level.seats for game, each in terms.items()})
        self._barred = set(progress.disqualified)  # the scoreboard shows each once it is saved
        self._versions = Versions(progress, storage)
        self._task: asyncio.Task[None] | None = None
        self._closed = False
        self._match: BoardMatch | None = None
        self._lineup: Lineup | None = None
        self._live: LiveMatch | None = None
        self._last_seen: int | None = None
        self._call: tuple[list[Awaited], int | None] = [], None  # and the seconds until they forfeit
        self._before_corrections: list[Tournament] = []  # the news before each one that is being saved
        self._update()

    @property
    def board(self) -> Board:
        return self._scoreboard.board

    @property
    def is_idle(self) -> bool:
        """Whether no bout is under way, and so the last one's bots have been stopped."""
        return self._task is None

    @property
    def news(self) -> Tournament:
        """A correction shows once it is saved, so that a crash cannot take back what the room has seen."""
        return self._before_corrections[0] if self._before_corrections else self._latest_news

    @property
    def _latest_news(self) -> Tournament:
        return Tournament(
            plan=self.plan,
            board=self.board,
            up_next=self._match.key if self._match else "",
            awaited=self._call[0],
            seconds_left=self._call[1],
            match=self._live.id if self._live and not self._live.pace.is_flat_out else None,
            paused=self.paused,
            last_match=self._last_seen,
        )

    def pause(self, paused: bool) -> None:
        self.paused = paused
        if not paused:
            self._versions.accept_refused()
        if self._live:
            self._live.pause(paused)
        self._update()

    def close(self) -> None:
        self._closed = True
        self._reserve()
        if self._task:
            self._task.cancel()

    def host_awaiting(self, entrant: int) -> GameHost:
        """The game that this person is being called to."""
        match, lineup = self._match, self._lineup
        if not (match and lineup) or self._live or entrant not in self._wanted(match, lineup):
            raise Refusal("That entrant is not up next.")
        if lineup.source(entrant).kind != "person" or lineup.is_ready(entrant):
            raise Refusal(f"{self.plan.entrants[entrant].name} is spoken for.")
        return self._terms[match.game].host

    def enter(self, entrant: int, person: Player) -> None:
        host, lineup = self.host_awaiting(entrant), self._lineup
        assert lineup
        if earlier := lineup.players.get(entrant):
            host.left(earlier)
        lineup.players[entrant] = person
        host.changes.notify()

    async def correct(self, key: str, ranks: Ranks | None) -> None:
        match = next((match for _, match in formats.matches(self.board) if match.key == key), None)
        if match is None:
            raise Refusal("That game is no longer part of the tournament.")
        if ranks is not None and (
            len(ranks) != len(match.seats) or not set(ranks) <= {None, *range(1, len(ranks) + 1)}
        ):
            raise Refusal(f"Give each of the {len(match.seats)} players a place, or a forfeit.")
        if self._live and self._live.over and match == self._match:
            raise Refusal("That game has just ended. Correct it once its result shows.")
        self._before_corrections.append(self._latest_news)
        try:
            self._note(match, ranks)  # first, since that calls the match off if it is in play
            await self._save(Ruling(self.plan.name, key, ranks))
        finally:
            del self._before_corrections[0]
            self._news_changes.notify()

    async def start_afresh(self) -> None:
        """Take back every result."""
        played = [match for _, match in formats.matches(self.board)]
        await self._storage.save(
            *(Update(ruling=Ruling(self.plan.name, match.key, None)) for match in played)
        )
        for match in played:
            self._scoreboard.note(match, None)
        self._update()

    async def disqualify(self, entrant: int, disqualified: bool) -> None:
        if entrant not in range(len(self.plan.entrants)):
            raise Refusal("There is no such entrant.")
        (self._barred.add if disqualified else self._barred.discard)(entrant)
        await self._storage.save(Update(tournament=(self.plan, sorted(self._barred))))
        self._scoreboard.disqualify(entrant, disqualified)
        self._update()

    async def _save(self, ruling: Ruling) -> None:
        await self._storage.save(Update(ruling=ruling))

    def _note(self, match: BoardMatch, ranks: Ranks | None) -> None:
        self._scoreboard.note(match, ranks)
        self._update()

    def _reserve(self) -> None:
        entrants = [] if self._closed or self.board.over else self.plan.entrants
        playing = [each for n, each in enumerate(entrants) if n not in self._scoreboard.disqualified]
        for game, terms in self._terms.items():
            sources = (entrant.sources[game] for entrant in playing)
            terms.host.reserve({source.value for source in sources if source.kind == "connected"})
            terms.host.changes.notify()

    def _update(self) -> None:
        if self._closed:
            return
        self._reserve()
        unplayed = formats.unplayed(self.board)
        if self._task is None and not self.paused and (first := next(unplayed, None)):
            self._task = self._tasks.spawn(self._play_bout(first[0]))
            self._task.add_done_callback(self._bout_ended)
        elif self._task and self._match and all(self._match != match for _, match in unplayed):
            self._match, self._call = None, ([], None)
            self._task.cancel()  # the organiser has settled this match, or changed who is in it
        self._news_changes.notify()

    def _bout_ended(self, task: asyncio.Task[None]) -> None:
        self._task = self._match = self._lineup = self._live = None
        self._call = [], None
        if not task.cancelled() and (error := task.exception()):
            is_known = isinstance(error, Refusal)
            cause = error if is_known else "There is a fault in Arena"
            log.error("The tournament cannot go on. %s.", cause, exc_info=None if is_known else error)
            self.paused = True
        self._update()

    async def _play_bout(self, bout: Bout) -> None:
        game = bout.matches[0].game
        lineup = self._lineup = Lineup(
            self._terms[game], self.plan.entrants, self._launcher, self._storage.data_dir, self._versions
        )
        try:
            while match := self._next_in(bout, game):
                self._match = match
                ranks = await self._play(match, lineup)
                self._match = self._live = None
                self._note(match, ranks)
                await lineup.after_match()
        finally:
            await lineup.dismiss()

    def _next_in(self, bout: Bout, game: str) -> BoardMatch | None:
        first, match = next(formats.unplayed(self.board), (bout, None))
        return match if match and (first.entrants, match.game) == (bout.entrants, game) else None

    def _wanted(self, match: BoardMatch, lineup: Lineup) -> list[int]:
        return [each for each in match.seats if each not in lineup.absent | self._scoreboard.disqualified]

    async def _play(self, match: BoardMatch, lineup: Lineup) -> Ranks | None:
        """None if the organiser stopped it."""
        (host, level, settings), pace, played = self._terms[match.game], self._matches.pace, None
        unseen = self.plan.unseen and all(lineup.source(each).kind != "person" for each in match.seats)
        if unseen:
            await lineup.let_catch_up(_INTERVAL_SECONDS)
        present = await self._gather(match, lineup, 0 if unseen else _INTERVAL_SECONDS / max(1, pace.speed))
        self.has_had_players |= lineup.has_anyone_joined
        purpose = TournamentMatch(tournament=self.plan.name, match=match, seated=tuple(present))
        if len(present) > 1:
            players = with_stand_ins([lineup.players[each] for each in present], level)
            labels = tuple(printable(self.plan.entrants[each].name) for each in present)
            pace = self._unseen_pace() if unseen else self._matches.pace
            seed = formats.seed_of(self.plan, match)
            live = self._live = self._matches.play(
                MatchRequest(host.game, level, settings, seed, players, pace, purpose, labels)
            )
            if not unseen:
                self._last_seen = live.id
                self._matches.feature(live)
            self._news_changes.notify()
            result, played = await live, live.match
            if played.result is None:
                self.paused = not live.restarting
                return None
            if result.record:
                return purpose.ruling(played, set()).ranks
        ruling = purpose.ruling(played, await fallen(lineup.launches))
        await self._save(ruling)
        return ruling.ranks

    def _unseen_pace(self) -> Pace:
        """A command's host is flat out already, with the deadline that it was given."""
        own = self._matches.pace
        deadline = own.deadline if own.is_flat_out else own.deadline and max(own.deadline, FLAT_OUT_DEADLINE)
        return flat_out(deadline, lockstep=self.plan.lockstep or own.lockstep)

    async def _gather(self, match: BoardMatch, lineup: Lineup, at_least: float) -> list[int]:
        """Those who came."""
        changes, waited, patience = self._terms[match.game].host.changes, 0.0, self.plan.patience
        self._announce_call(lineup, self._wanted(match, lineup), None)
        while True:
            await lineup.fetch(self._wanted(match, lineup), self._matches.pace.deadline)
            missing = [each for each in self._wanted(match, lineup) if not lineup.is_ready(each)]
            lineup.absent.update(missing if waited >= patience else [])
            wanted = self._wanted(match, lineup)
            people_said_go = any(lineup.source(each).kind == "person" for each in wanted)
            may_start = not missing and (waited >= at_least or people_said_go)
            is_walkover = len(wanted) < 2
            if not self.paused and (is_walkover or may_start or waited >= patience):
                self._announce_call(lineup, [], None)
                return wanted
            self._announce_call(lineup, wanted, ceil(patience - waited) if missing else None)
            if self.paused or any(map(lineup.is_playing_elsewhere, missing)):
                await changes.wait()
                continue
            began = self._clock.now()
            # The next moment that matters: the countdown's next second, or the interval's end.
            timer = self._clock.later(1 - waited % 1 if missing else at_least - waited, changes.notify)
            await changes.wait()
            timer.cancel()
            waited += self._clock.now() - began

    def _announce_call(self, lineup: Lineup, entrants: list[int], seconds_left: int | None) -> None:
        awaited = []
        for entrant in entrants:
            is_person, is_ready, info = (
                lineup.source(entrant).kind == "person",
                lineup.is_ready(entrant),
                None,
            )
            if self._match and is_person and is_ready:
                game, name = self._terms[self._match.game].host.game, self.plan.entrants[entrant].name
                person = lineup.players[entrant]
                info = player_info(game, person, printable(name), None, person.look or 0)
            awaited.append(Awaited(entrant, is_person, is_ready, info))
        if self._call != (awaited, seconds_left):
            self._call = awaited, seconds_left
            self._news_changes.notify()
