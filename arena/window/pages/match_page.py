"""What the pages of one match have in common."""

from arena import link
from arena.window.pages.page import Page
from arena.window.shell import Shell


class MatchPage(Page):
    full_view = True

    def __init__(self, shell: Shell, match: link.MatchInfo, first: str, *, dropping_in: bool) -> None:
        """Someone `dropping_in` chose it from the list, and leaves it running on the way out."""
        super().__init__(shell, first)
        self.match = match
        self.dropping_in = dropping_in
        self.accent = self.session.welcome.games[match.game].accent

    @property
    def can_play_again(self) -> bool:
        """Only a lobby's players come together again after their match."""
        return self.session.organiser and self.match.from_lobby and not self.dropping_in

    @property
    def in_tournament(self) -> bool:
        return self.match.id in self.session.tournament_matches

    def update(self, now: float) -> None:
        self.dropping_in |= self.in_tournament  # so that Esc never voids a game that counts
        self.match = self.session.match(self.match.id) or self.match

    def follows(self, match: link.MatchInfo) -> bool:
        """A rematch; or once this match is over, the next from the lobby that it came from."""
        if match.game != self.match.game or self.in_tournament:
            return False
        # A rematch can begin while this match is still being saved, and so is listed as live.
        rematch = {player.id for player in match.players} & {player.id for player in self.match.players}
        is_over = self.session.match(self.match.id) not in self.session.live_matches
        return bool(rematch) or (is_over and match.from_lobby and not self.dropping_in)

    def restart(self) -> None:
        if not self.session.organiser:
            return
        if self.match.phase != "finished":
            self.shell.send(link.Restart(self.match.id))
        elif self.can_play_again:
            self.shell.send(link.Rematch(self.match.id))
