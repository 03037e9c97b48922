"""Takes the window to a tournament's board and games, and carries the tournament over to a new host."""

from arena.link.league import ResumeTournament, Tournament
from arena.window.pages.big_screen import BigScreen
from arena.window.pages.league.board import LiveBoard
from arena.window.pages.league.player import ReplayPlayer
from arena.window.pages.league.setup import Setup
from arena.window.pages.match_page import MatchPage
from arena.window.pages.menu import Menu
from arena.window.pages.play import Play
from arena.window.shell import Shell


class TournamentFollower:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._own = self._earlier = Tournament()  # the own host's latest, and the one last acted on
        self._to_resume: ResumeTournament | None = None
        self._died_in: str | None = None
        self._shown: int | None = None

    def host_died(self) -> None:
        """If it dies twice in one game, that game may be the cause, so the tournament comes back paused."""
        if plan := self._own.plan:
            self._to_resume = ResumeTournament(
                plan.name, self._own.paused or self._died_in == self._own.up_next
            )
            self._died_in = self._own.up_next

    def update(self) -> None:
        shell, session = self._shell, self._shell.session
        news = session.tournament
        if session.ready and session.online and session.organiser:
            self._own = news
            if self._to_resume:
                shell.send(self._to_resume)
                self._to_resume = None
        if shell.replay_to_open and session.ready:
            path, shell.replay_to_open = shell.replay_to_open, ""
            ReplayPlayer.open_file(shell, path)
        self._call_to_board(news)
        self._follow(news)
        self._earlier = news

    def _call_to_board(self, news: Tournament) -> None:
        shell, earlier = self._shell, self._earlier
        if not (news.plan and news.board) or any(
            isinstance(page, LiveBoard | Setup | BigScreen) for page in shell.pages[-2:]
        ):
            return
        called = [each.entrant for each in news.awaited if each.person and not each.ready]
        new_call = called and (news.up_next != earlier.up_next or not earlier.awaited)
        if isinstance(shell.pages[-1], Menu) and (new_call or not earlier.plan):
            shell.open(LiveBoard(shell))
        elif new_call:
            names = ", ".join(news.plan.entrants[each].name for each in called)
            shell.notices.add(
                f"Up next in the tournament: {names}. Go to its board to get ready.", problem=False
            )

    def _follow(self, news: Tournament) -> None:
        """Only from the board, so that neither a podium nor a ruling is cut short."""
        shell = self._shell
        match, front = shell.session.match(news.last_match), shell.pages[-1]
        if match is None or match.id == self._shown:
            return
        if isinstance(front, LiveBoard) and front.turns_to_games and match.phase != "stopped":
            Play.follow(shell, match)
        watching = isinstance(shell.main_page, MatchPage) and shell.main_page.match.id == match.id
        if watching or match not in shell.session.live_matches:
            self._shown = match.id
