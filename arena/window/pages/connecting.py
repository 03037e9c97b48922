"""The moment before a host has answered."""

from arena.engine.palette import MIST
from arena.window.pages.page import Page
from arena.window.ui import PAGE, Box, Ui, textures


class Connecting(Page):
    def update(self, now: float) -> None:
        if self.session.ready:
            self.close()

    def back(self) -> None:
        if self.session.visiting:
            self.shell.go_home()

    def draw(self, ui: Ui) -> None:
        ui.backdrop(self.accent)
        ui.place(textures.emblem(ui.pixels(168)), (PAGE.centerx, 270))
        ui.text("ARENA", (PAGE.centerx, 410), 64, bold=True, anchor="center")
        if self.session.visiting:
            news = f"Joining {self.session.visiting}…"
            ui.text(news, (PAGE.centerx, 474), 19, MIST, anchor="center", width=PAGE.width)
            ui.button("cancel", Box(PAGE.centerx - 80, 520, 160, 48), "Cancel", self.back)
