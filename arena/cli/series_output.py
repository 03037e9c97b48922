"""What `arena match` saves and prints."""

import sys
from json import dumps

import msgspec

from arena.cli.options import LOCKSTEP_REMARK
from arena.cli.terminal import EachOnce, out, print_table
from arena.engine.errors import Refusal
from arena.games import find_game
from arena.lab.report import Finish, Report, SeriesMatch
from arena.lab.verdict import Tally
from arena.league.results import Update
from arena.league.saver import Saver

_MAX_GAMES_LISTED = 10  # on a terminal, which has the progress bar


class SeriesOutput:
    def __init__(self, first: SeriesMatch, games: int, *, as_json: bool, until_significant: bool) -> None:
        self.is_decided = self._told_of_fault = False
        self._first, self._games = first, games
        self._as_json, self._until_significant = as_json, until_significant
        names = [each.name for each in first.bots]
        self._tally = Tally(names, find_game(first.game).plain_seed, watched=until_significant)
        self._saver = Saver(first.data_dir)
        self._saver.take_up_files()
        self._problems = EachOnce()
        self._played = self._lost_replays = 0

    def add(self, reports: list[Report]) -> None:
        """Each is saved before it is printed."""
        counted: list[Report] = []
        for report in reports:
            if not self.is_decided:
                counted.append(report)
                self._tally.add(report)
                self.is_decided = self._until_significant and self._tally.is_significant
        self._saver.save(*(Update(record=report.record) for report in counted if report.record))
        for report in counted:
            self._played += 1
            self._lost_replays += bool(self._first.recorded and report.record and not report.replay)
            for problem in report.problems:
                self._problems.tell(problem, f"seed {report.planned.setup.seed}: ")
            if self._as_json:
                print(_as_json(report), flush=True)
            elif self._games <= _MAX_GAMES_LISTED or not out.is_terminal:
                print(_as_text(report), flush=True)
        if self._saver.fault:
            self._told_of_fault = True
            self._problems.tell(f"Results are not saved yet, and play goes on. {self._saver.fault}.")

    def conclude(self, *, was_cut: bool) -> None:
        """Raises `Refusal` unless a game was played, and everything is saved."""
        if self._tally.games and not self._as_json:
            self._print_verdict(was_cut)
        self._saver.finish()
        if self._told_of_fault:
            print("Every result is saved now.", file=sys.stderr)
        if self._lost_replays:
            raise Refusal(f"{self._lost_replays} of the replays could not be saved")
        if not (self._tally.games or was_cut):
            raise Refusal("no game could be played, as every bot forfeited")

    def close(self) -> None:
        self._saver.close()

    def _print_verdict(self, was_cut: bool) -> None:
        tally, last = self._tally, [LOCKSTEP_REMARK] if self._first.pace.lockstep else []
        if self._games > 1:
            headings = "Bot", f"Won of {tally.games}", "95% interval", "Mean place", "Mean score"
            rows = [
                (
                    s.name,
                    f"{s.rate:.1%}",
                    f"{s.low:.0%} to {s.high:.0%}",
                    f"{s.mean_rank:.2f}",
                    f"{s.mean_score:.1f}",
                )
                for s in tally.shares
            ]
            times = [(_ms(t.typical), _ms(t.slowest)) if (t := s.timing) else ("", "") for s in tally.shares]
            if any(bot.folder for bot in self._first.bots):
                print_table((*headings, "Typical response", "Slowest"), map(tuple.__add__, rows, times))
            else:
                print_table(headings, rows)
            cut = [f"The series stopped after {self._played} of its {self._games} games."] if was_cut else []
            for remark in (*cut, *tally.remarks):
                print(remark)
            last.insert(0, tally.verdict)
        if last:
            print(*last, flush=True)


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.{1 if seconds < 0.01 else 0}f} ms"


def _as_json(report: Report) -> str:
    seed = report.planned.setup.seed
    line = {
        "game": report.planned.game,
        "level": report.planned.level_name,
        "seed": int(seed) if seed.isdecimal() and str(int(seed)) == seed else seed,
        "ticks": report.ticks,
        "state_hash": report.state_hash,
        "replay": report.replay and str(report.replay.absolute()),
        "players": report.finishes,
    }
    return dumps(msgspec.to_builtins(line))


def _as_text(report: Report) -> str:
    def place(finish: Finish) -> str:
        return f"{finish.rank}. {finish.name} ({'forfeit' if finish.forfeit else f'{finish.score:g}'})"

    places = sorted(report.finishes, key=lambda finish: finish.rank)
    return f"seed {report.planned.setup.seed}: {', '.join(map(place, places))}"
