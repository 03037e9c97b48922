"""What the screens of one match have in common."""

from arena import link
from arena.window.screens.screen import Screen
from arena.window.shell import Shell


class TableScreen(Screen):
    full_view = True

    def __init__(self, shell: Shell, table: link.TableInfo, first: str, *, dropping_in: bool) -> None:
        """Someone `dropping_in` chose it from the list, and leaves it running on the way out."""
        super().__init__(shell, first)
        self.table = table
        self.dropping_in = dropping_in
        self.accent = self.session.welcome.games[table.game].accent

    @property
    def can_play_again(self) -> bool:
        """Only a lobby's players come together again after their match."""
        return self.session.organiser and self.table.from_lobby and not self.dropping_in

    @property
    def in_tournament(self) -> bool:
        return self.table.id in self.session.tournament_tables

    def update(self, now: float) -> None:
        self.dropping_in |= self.in_tournament  # so that Esc never voids a game that counts
        self.table = self.session.table(self.table.id) or self.table

    def follows(self, table: link.TableInfo) -> bool:
        """A rematch; or once this match is over, the next from the lobby that it came from."""
        if table.game != self.table.game or self.in_tournament:
            return False
        # A rematch can begin while this match is still being saved, and so is listed as live.
        rematch = {player.id for player in table.players} & {player.id for player in self.table.players}
        is_over = self.session.table(self.table.id) not in self.session.live_tables
        return bool(rematch) or (is_over and table.from_lobby and not self.dropping_in)

    def restart(self) -> None:
        if not self.session.organiser:
            return
        if self.table.phase != "finished":
            self.shell.send(link.Restart(self.table.id))
        elif self.can_play_again:
            self.shell.send(link.Start(self.table.game))
