"""The lobby's level, and the pictures from which another is picked."""

from functools import partial

from arena import link
from arena.engine.palette import ALARM, GOOD, MIST, NIGHT, PANEL, WHITE
from arena.window.pages.page import HINTS_WIDTH, Page
from arena.window.session import still_channel
from arena.window.shell import Shell
from arena.window.ui import BODY, FOOTER, Box, Ui, inset, split_x, split_y
from arena.window.ui.widgets import GRID_GAP

LIST = "levels"
WORDS_HEIGHT = 58
DOWN = 2
ACROSS = (4, 5)  # for a few levels, and for more


def draw_level(ui: Ui, box: Box, shell: Shell, lobby: link.LobbyInfo) -> None:
    organiser = shell.session.organiser
    ui.panel(box)
    preview, chooser = split_y(inset(box, 12), -40, 8)
    if organiser:
        ui.row("level", preview, lambda: shell.open(LevelPicker(shell, lobby)))
    ui.thumbnail(shell.session.pictures.get(f"preview:{lobby.game}"), preview)
    title = next((each.title for each in lobby.levels if each.name == lobby.level), lobby.level)
    ui.name(title, chooser.center, 22, chooser.width - 104, WHITE, "center")
    if not organiser:
        return
    broken = sum(bool(each.problem) for each in lobby.levels)
    news = "1 level file does" if broken == 1 else f"{broken} level files do"
    words, colour = (f"{news} not load", ALARM) if broken else (f"All {len(lobby.levels)} levels", WHITE)
    label = Box(0, 0, ui.text_width(words, 14, bold=True) + 20, 28)
    label.bottomright = inset(preview, 6).bottomright
    ui.fill(label, NIGHT, ALARM if broken else MIST, 8)
    ui.text(words, label.center, 14, colour, bold=True, anchor="center")
    ui.button("previous level", split_x(chooser, 44)[0], "", partial(_step, shell, lobby, -1), icon="left")
    ui.button("next level", split_x(chooser, -44)[1], "", partial(_step, shell, lobby, 1), icon="right")


def _step(shell: Shell, lobby: link.LobbyInfo, step: int) -> None:
    names = [level.name for level in lobby.levels if not level.problem]
    if names:
        at = names.index(lobby.level) + step if lobby.level in names else 0
        shell.send(link.ChooseLevel(lobby.game, names[at % len(names)]))


class LevelPicker(Page):
    title = "Pick a level"

    def __init__(self, shell: Shell, lobby: link.LobbyInfo) -> None:
        chosen = next((n for n, level in enumerate(lobby.levels) if level.name == lobby.level), 0)
        super().__init__(shell, (LIST, chosen))
        self.game = lobby.game
        self.accent = self.session.welcome.games[self.game].accent
        self._in_view: list[link.LevelInfo] = []

    def watch(self) -> link.Watch:
        return link.Watch(stills=[self._still(level) for level in self._in_view if not level.problem])

    def draw(self, ui: Ui) -> None:
        self.header(ui, "The friendliest come first", f"{self.game}/icon")
        lobby = self.session.lobby(self.game)
        across = ACROSS[len(lobby.levels) > ACROSS[0] * DOWN]
        cells = list(ui.grid_cells(LIST, BODY, len(lobby.levels), (BODY.height + GRID_GAP) // DOWN, across))
        self._in_view = [lobby.levels[n] for n, _ in cells]
        for (n, cell), level in zip(cells, self._in_view, strict=True):
            ui.row((LIST, n), cell, partial(self._choose, level), PANEL)
            if self.focus.id == (LIST, n):
                words = split_x(FOOTER, HINTS_WIDTH)[1]
                is_short = len(ui.lines(level.about, 18, words.width)) == 1
                ui.paragraph(level.about, inset(words, 0, 13 * is_short), 18, WHITE)
            self._draw_level(ui, inset(cell, 7), level, chosen=level.name == lobby.level)
        self.hints(ui)

    def _draw_level(self, ui: Ui, box: Box, level: link.LevelInfo, *, chosen: bool) -> None:
        picture, words = split_y(box, 56 if level.problem else box.height - WORDS_HEIGHT, 2)
        title, about = split_y(inset(words, 5, 0), 32, 0)
        if level.problem:
            ui.icon("warning", picture.center, 36, ALARM)
        else:
            ui.thumbnail(self.session.pictures.get(still_channel(self._still(level))), picture)
        if chosen:
            ui.icon("check", (title.right - 10, title.centery), 20, GOOD)
        ui.name(level.title or level.name, title.midleft, 19, title.width - 24, GOOD if chosen else WHITE)
        seats = f"Up to {level.max_seats} players" if level.max_seats > 1 else "For one player"
        ui.paragraph(level.problem or seats, about, 15, ALARM if level.problem else MIST)

    def _still(self, level: link.LevelInfo) -> str:
        return f"{self.game}/{level.name}"

    def _choose(self, level: link.LevelInfo) -> None:
        """For a level that does not load, the host reads it again and says in full what is wrong."""
        self.shell.send(link.ChooseLevel(self.game, level.name))
        self.close()
