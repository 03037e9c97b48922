"""Keeps the window up with its host: turns to matches, sounds them, and copes with a host that goes."""

from arena import link
from arena.window.inbox import Dropped, News
from arena.window.pages.connecting import Connecting
from arena.window.pages.join import Join
from arena.window.pages.league.follower import TournamentFollower
from arena.window.pages.menu import Menu
from arena.window.pages.party.follower import PartyFollower
from arena.window.pages.play import Play
from arena.window.shell import Shell


class HostFollower:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._session = shell.session
        self._seen: set[int] = set()  # the matches of the last overview
        self._joined: set[int] = set()  # those of them with people from this window
        self._countdown = 0
        self._tournament = TournamentFollower(shell)
        self._party = PartyFollower(shell)

    @property
    def standing_notice(self) -> str:
        session = self._shell.session
        return "The host is out of reach. Trying again…" if session.ready and not session.online else ""

    def update(self, now: float) -> None:
        shell = self._shell
        self._supervise()
        self._open_first_page()
        if self._session is not shell.session:
            self._session, self._seen, self._joined = shell.session, set(), set()
        for news in self._session.receive(now, calm=shell.preferences.reduced_motion):
            self._take(news)
            self._open_first_page()
            if self._session is not shell.session:
                break
        self._tournament.update()
        self._party.update()
        shell.main_page.update(now)
        self._open_first_page()
        shell.session.watch(shell.main_page.watch(), hud=shell.main_page.full_view)

    def _open_first_page(self) -> None:
        shell = self._shell
        if not shell.pages:
            session = shell.session
            shell.open(
                Menu(shell) if session.ready else Connecting(shell) if session.connection else Join(shell)
            )

    def _supervise(self) -> None:
        shell, host = self._shell, self._shell.own_host
        if host is None or (code := host.exit_code) is None:
            return
        if code == 0:
            shell.quit()
            return
        host.restart()
        self._tournament.host_died()
        self._party.host_died()
        shell.notices.add(f"The host stopped unexpectedly (exit code {code}), so Arena started a new one.")
        if not shell.session.visiting:
            shell.go_home()

    def _take(self, news: News) -> None:
        shell, session = self._shell, self._session
        for page in list(shell.pages):
            page.hear(news)
        self._open_first_page()
        match news:
            case link.Overview():
                self._follow()
            case link.Frame() if news.channel == shell.main_page.heard:
                self._sound(news)
            case link.Notice():
                shell.notices.add(news.text, problem=news.problem, banner=not news.of_bot)
            case link.Goodbye():
                shell.notices.add(news.reason)
                if session.visiting:
                    shell.go_home()
            case Dropped() if session.visiting and not session.ready:
                shell.notices.add(f"Could not join {session.visiting}: {news.reason}. Is it open to the LAN?")
                shell.go_home()

    def _follow(self) -> None:
        shell, session = self._shell, self._session
        # A very fast match is already over when it is first heard of.
        matches = session.live_matches + [match for match in session.overview.matches if match.podium]
        matches = [match for match in matches if not (match.unseen or match.in_party)]
        joined = [match for match in matches if session.people(match.players)]
        wanted = [match for match in joined if match.id not in self._joined] or [
            match for match in matches if match.id not in self._seen and shell.main_page.follows(match)
        ]
        self._seen, self._joined = {match.id for match in matches}, {match.id for match in joined}
        if wanted:
            Play.follow(shell, max(wanted, key=lambda match: match.id))

    def _sound(self, frame: link.Frame) -> None:
        self._shell.speaker.cues(frame.cues)
        if frame.countdown != self._countdown and (frame.countdown or self._countdown == 1):
            self._shell.speaker.play("count" if frame.countdown else "go")
        self._countdown = frame.countdown
