"""Writes a starter, and offers to seat it."""

from functools import partial
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.palette import GOOD, MIST
from arena.engine.text import MAX_NAME_LENGTH, unused_name
from arena.link.workshop import FolderInfo, Language, LaunchBot, NewBot
from arena.window.pages.dialogs import dialog_frame
from arena.window.pages.page import Page
from arena.window.pages.text_entry import TextEntry
from arena.window.pages.workshop.folder import draw_path, open_folder
from arena.window.pages.workshop.parts import tabs
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, centred, columns, split_y

# The language, and what there is to know about it.
LANGUAGES: dict[str, tuple[Language, str]] = {
    "Python": ("python", "It runs on Arena's own Python, so there is nothing to install."),
    "JavaScript": ("javascript", "It needs Node 18 or newer on this PC."),
}


class NewBotForm(Page):
    """It stays open if the host refuses, so that the name can be mended."""

    dialog = True

    def __init__(self, shell: Shell, game: str) -> None:
        super().__init__(shell, "make")
        self.title = f"New {self.session.welcome.games[game].title} bot"
        self._game = game
        self._name = unused_name("my-bot", {each.folder for each in self._folders})
        self._language = next(iter(LANGUAGES))
        self._ordered = ""

    @property
    def _folders(self) -> list[FolderInfo]:
        return [
            FolderInfo(each.folder, each.folder)
            for lobby in self.session.overview.lobbies
            for each in lobby.folders
        ]

    def draw(self, ui: Ui) -> None:
        made = any(each.folder == self._ordered for each in self._folders)
        if made:
            self.title = f"{self._ordered} is ready to play"
        body, foot = split_y(dialog_frame(ui, centred(560, 328), self), -52, 16)
        if made:
            self._draw_offer(ui, body, foot)
            return
        name, rest = split_y(body, 48)
        language, note = split_y(rest, 44)
        ui.field("name", name, "Name", self._name, self._ask_name)
        tabs(ui, language, list(LANGUAGES), self._language, self._choose_language)
        ui.paragraph(
            f"A short program that plays at once, for you to improve. {LANGUAGES[self._language][1]}", note
        )
        ui.button("make", foot, "Make it", self._make, icon="plus", primary=True, size=19)

    def _draw_offer(self, ui: Ui, body: Box, foot: Box) -> None:
        path = str(Path(self.session.inspector.inspection.folder, self._ordered))
        ui.icon("check", (body.left + 12, body.top + 14), 22, GOOD)
        draw_path(ui, Box(body.left + 34, body.top, body.width - 34, 28), path, 16)
        advice = (
            "Open its code in any editor: the first function is the one to improve. Each time you save, "
            "Arena restarts the bot for its next match. F1 in a match shows what it hears, says and prints."
        )
        ui.paragraph(advice, split_y(body, 32)[1], 16, MIST)
        folder, seat = columns(foot, 2)
        ui.button("folder", folder, "Open its folder", partial(open_folder, self.shell, path), icon="folder")
        # The id of the button that it replaces, so that it has the focus.
        ui.button("make", seat, "Seat it", self._seat, icon="bot", primary=True, size=19)

    def _ask_name(self) -> None:
        hint = "A letter, then letters, digits, - or _. It also names the bot's folder."
        self.shell.open(
            TextEntry(self.shell, "Its name", self._name, self._rename, limit=MAX_NAME_LENGTH, hint=hint)
        )

    def _rename(self, name: str) -> None:
        if any(each.folder.casefold() == name.casefold() for each in self._folders):
            raise Refusal("The bots folder has one of that name already.")
        self._name = name

    def _choose_language(self, language: str) -> None:
        self._language = language

    def _make(self) -> None:
        self._ordered = self._name
        self.shell.send(NewBot(self._game, self._name, LANGUAGES[self._language][0]))

    def _seat(self) -> None:
        self.close()
        self.shell.main_page.focus.id = "start"
        self.shell.send(LaunchBot(self._game, self._ordered))
