"""Carries the party over to a new host, and takes the window to it when its people are put back in."""

from arena import link
from arena.link.party import OpenParty, Party
from arena.window.pages.menu import Menu
from arena.window.pages.party.page import RUNNING, PartyPage
from arena.window.shell import Shell


class PartyFollower:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._own, self._lan = Party(), False  # the own host's latest
        self._to_reopen: OpenParty | None = None
        self._died_in: list[str] | None = None
        self._had_people = False

    def host_died(self) -> None:
        """If it dies twice in one round, that round may be the cause, so the cup waits for the organiser."""
        own = self._own
        if own.stage != "closed":
            self._to_reopen = OpenParty(
                own.stage in RUNNING and not own.paused and self._died_in != own.games
            )
            self._died_in = own.games

    def update(self) -> None:
        shell, session = self._shell, self._shell.session
        if session.ready and session.online and session.organiser:
            if self._to_reopen:
                shell.send(link.OpenLan(self._lan))
                shell.send(self._to_reopen)
                shell.open(PartyPage(shell))
                self._to_reopen = None
            self._own, self._lan = session.party, session.overview.network.lan
        has_people = session.ready and bool(session.party_people)
        if has_people and not self._had_people and isinstance(shell.pages[-1], Menu):
            shell.open(PartyPage(shell))
        self._had_people = has_people
