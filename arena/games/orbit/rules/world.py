"""A match: its rounds, the rests between them, and the result."""

from collections.abc import Sequence
from itertools import count
from math import ceil

import pymunk

from arena.engine.world import Outcome, World, ranks
from arena.games.orbit.level import OrbitSetup, rounds_in
from arena.games.orbit.rules.flyer import event
from arena.games.orbit.rules.round import Round
from arena.games.orbit.rules.ships import Record
from arena.games.orbit.state import Command, Move, Pilot, Say, Snapshot, leader

SPEECH_MS = 3000


class OrbitWorld(World[Snapshot, Command]):
    def __init__(self, setup: OrbitSetup) -> None:
        super().__init__()
        self._setup = setup
        self._classic = setup.level.classic
        self._records = [Record() for _ in range(setup.seats)]
        self._missile_ids = count()
        self._clock = 0
        self._speeches = [("", 0)] * setup.seats  # what, and until when
        self._round_number = 0
        self._start_round()

    def step(self, commands: Sequence[Sequence[Command]]) -> None:
        self._clock += 1
        moves = [self._hear(seat, given) for seat, given in enumerate(commands)]
        if self._rested is not None:
            self._rested += 1
            if self._rested <= self._ticks(self._setup.settings.rest_ms):
                return
            self._start_round()
        # Whatever was sent before a round's first state is dropped.
        self.round.step(moves if self.round.tick else ["PASS"] * len(moves))
        self.events += self.round.events
        self.round.events.clear()
        if self.round.over:
            self._end_round()

    def leave(self, seat: int) -> None:
        self._records[seat].left = True
        if self._rested is None:
            self.round.ships[seat].energy = 0
            self.round.kill(self.round.ships[seat], "left")

    def is_out(self, seat: int) -> bool:
        return self._round_number == rounds_in(self._setup) and self.is_sidelined(seat)

    def is_sidelined(self, seat: int) -> bool:
        return not self.round.ships[seat].alive

    def snapshot(self) -> Snapshot:
        ships = self.round.ships
        pilots = [
            Pilot(
                ship.alive,
                ship.record.wins,
                ship.record.hits,
                speech if self._clock < until else "",
                ship.thrust_at,
                ship.fired_at,
                ship.round_hits,
            )
            for ship, (speech, until) in zip(ships, self._speeches, strict=True)
        ]
        return Snapshot(
            self._round_number,
            self.round.tick,
            self._rested,
            [ship.state() for ship in ships],
            pilots,
            self.round.missiles.states(),
            None if self._classic else self.round.party(),
        )

    def _hear(self, seat: int, commands: Sequence[Command]) -> Move:
        """The last move wins; speech is not a move."""
        move: Move = "PASS"
        for command in commands:
            if isinstance(command, Say):
                self._speeches[seat] = command.text, self._clock + self._ticks(SPEECH_MS)
            else:
                move = command
        return move

    def _start_round(self) -> None:
        self._round_number += 1
        self._rested: int | None = None
        self.space = pymunk.Space()
        random = self._setup.random(f"round {self._round_number}")
        self.round = Round(self._setup.level, self.space, self._records, self._missile_ids, random)

    def _end_round(self) -> None:
        self._rested = 0
        winner = leader(self.snapshot())
        if winner is None:
            self.events.append(event("tied" if self.round.living else "drawn", 0))
        else:
            self._records[winner].wins += 1
            self.events.append(event("won", self.round.ships[winner].place, winner))
        if self._round_number == rounds_in(self._setup) or all(each.left for each in self._records):
            places = ranks([(record.wins, record.hits) for record in self._records])
            self.result = [
                Outcome(rank, record.wins, _reason(record))
                for rank, record in zip(places, self._records, strict=True)
            ]

    def _ticks(self, milliseconds: int) -> int:
        return ceil(milliseconds / self._setup.settings.tick_ms)


def _reason(record: Record) -> str:
    rounds = "1 round" if record.wins == 1 else f"{record.wins} rounds"
    hits = "1 hit" if record.hits == 1 else f"{record.hits} hits"
    return f"{rounds} won, {hits}" + (", then left" if record.left else "")
