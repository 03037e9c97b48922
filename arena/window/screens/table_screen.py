"""What the screens of one match have in common."""

from arena import link
from arena.window.screens.screen import Screen
from arena.window.session import table_channel
from arena.window.shell import Shell
from arena.window.ui import Ui


class TableScreen(Screen):
    hud = True

    def __init__(self, shell: Shell, table: link.TableInfo, first: str, *, dropping_in: bool) -> None:
        """Someone `dropping_in` chose it from the list, and leaves it running on the way out."""
        super().__init__(shell, first)
        self.table = table
        self.dropping_in = dropping_in
        self.heard = table_channel(table.id)
        self.accent = self.session.welcome.games[table.game].accent

    def update(self, now: float) -> None:
        self.table = self.session.table(self.table.id) or self.table

    def watch(self) -> link.Watch:
        return link.Watch(tables=[self.table.id])

    def follows(self, table: link.TableInfo) -> bool:
        """Once this match is over: a rematch, or the next from the lobby that it came from."""
        mine = self.session.table(self.table.id)
        if table.game != self.table.game or mine in self.session.live_tables:
            return False
        rematch = {player.id for player in table.players} & {player.id for player in self.table.players}
        return bool(rematch) or (table.from_lobby and not self.dropping_in)

    def restart(self) -> None:
        if not self.session.organiser:
            return
        if self.table.phase != "finished":
            self.shell.send(link.Restart(self.table.id))
        else:
            self.shell.send(link.Start(self.table.game))

    def draw_match(self, ui: Ui) -> None:
        if picture := self.session.pictures.get(table_channel(self.table.id)):
            ui.picture(picture, ui.window)
        else:
            ui.backdrop(self.accent)
