"""A round's matches: one over the whole window, or several side by side."""

from arena import link
from arena.engine.palette import GOLD, NIGHT, PANEL, WHITE
from arena.window.devices import Press
from arena.window.pages.party.grid import cells
from arena.window.pages.party.results import draw_result
from arena.window.pages.party.view import View
from arena.window.pages.warm_up import draw_warm_up, take_ready, warming_up
from arena.window.session import match_channel
from arena.window.ui import Box, Ui, split_y

STRIP_HEIGHT = 40
ASPECTS = (1.2, 2.2)
GAP = 4
VEIL = f"{NIGHT}d8"


class Playing(View):
    title = "Party match"

    def handle(self, press: Press) -> bool:
        return take_ready(self.shell, self.matches, press) or press.button is not None

    def draw(self, ui: Ui) -> None:
        matches, room = self.matches, ui.window
        alone = len(matches) == 1
        if warming_up(matches) or not alone:
            ui.backdrop(ui.accent)
        if warming_up(matches) or not alone or self.party.up_next:
            room, strip = split_y(room, -STRIP_HEIGHT, 0)
            self._draw_strip(ui, strip)
        room = draw_warm_up(ui, self.shell, matches, room)
        boxes = [room] if alone else cells(room, len(matches), ASPECTS, GAP)
        for match, box in zip(matches, boxes, strict=True):
            self._draw_match(ui, box, match)

    def _draw_match(self, ui: Ui, box: Box, match: link.MatchInfo) -> None:
        if picture := self.session.pictures.get(match_channel(match.id)):
            ui.picture(picture, box)
        else:
            ui.surface.fill(NIGHT, ui.area(box))
        if match.podium and len(self.party.matches) > 1:
            ui.fill(box, VEIL, radius=0)
            draw_result(ui, box, match)

    def _draw_strip(self, ui: Ui, box: Box) -> None:
        ui.surface.fill(PANEL, ui.area(box))
        games = [self.session.welcome.games[game].title for game in self.party.games[-1:]]
        title = ui.text(
            "  ·  ".join([self.party.title, *games]), (box.left + 16, box.centery), 22, GOLD, bold=True
        )
        room = box.right - title.right - 48
        ui.name(self.party.up_next, (box.right - 16, box.centery), 24, room, WHITE, "midright")
