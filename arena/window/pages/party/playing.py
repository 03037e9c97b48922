"""A round's matches: one over the whole window, or several side by side."""

from arena import link
from arena.engine.palette import EDGE, GOLD, NIGHT, PANEL, WHITE
from arena.window.devices import Press, device_name
from arena.window.pages.party.grid import cells
from arena.window.pages.party.invitation import join_line
from arena.window.pages.party.results import draw_result
from arena.window.pages.party.view import View
from arena.window.pages.warm_up import draw_warm_up, take_ready, warming_up
from arena.window.session import match_channel
from arena.window.ui import Box, Ui, columns, inset, split_y

STRIP_HEIGHT = 40
ASPECTS = (1.3, 2.2)
GAP = 6
CAPTION_HEIGHT = 30
NAMED_WIDTH = 130  # for each player, below which a caption has only faces


class Playing(View):
    title = "Party match"

    def handle(self, press: Press) -> bool:
        if press.button == "a" and press.slot not in self.people.here:
            self.people.join(press.slot)
            self.shell.notices.add(f"{device_name(press.slot)}: you play from the next round.", problem=False)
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
        if alone:
            self._draw_world(ui, room, matches[0])
        else:
            for match, box in zip(
                matches, cells(inset(room, GAP / 2), len(matches), ASPECTS, GAP), strict=True
            ):
                self._draw_cell(ui, box, match)

    def _draw_world(self, ui: Ui, box: Box, match: link.MatchInfo) -> None:
        if picture := self.session.pictures.get(match_channel(match.id)):
            ui.picture(picture, box)
        else:
            ui.surface.fill(NIGHT, ui.area(box))

    def _draw_cell(self, ui: Ui, box: Box, match: link.MatchInfo) -> None:
        ui.surface.fill(EDGE, ui.area(inset(box, -2)))
        if match.podium:
            ui.surface.fill(PANEL, ui.area(box))
            draw_result(ui, box, match)
        else:
            world, caption = split_y(box, -CAPTION_HEIGHT, 0)
            self._draw_world(ui, world if match.phase == "warm-up" else box, match)
            if match.phase in ("warm-up", "countdown"):
                _draw_caption(ui, caption, match.players)

    def _draw_strip(self, ui: Ui, box: Box) -> None:
        ui.surface.fill(PANEL, ui.area(box))
        games = [self.session.welcome.games[game].title for game in self.party.games[-1:]]
        title = ui.text(
            "  ·  ".join([self.party.title, *games]), (box.left + 16, box.centery), 22, GOLD, bold=True
        )
        room = box.right - title.right - 48
        words = self.party.up_next or join_line(self.session)
        ui.name(words, (box.right - 16, box.centery), 24, room, WHITE, "midright")


def _draw_caption(ui: Ui, box: Box, players: list[link.PlayerInfo]) -> None:
    """So that everyone finds their own match before it begins."""
    ui.surface.fill(PANEL, ui.area(box))
    for player, cell in zip(players, columns(box, len(players), 0), strict=True):
        room = cell.width - box.height - 12
        width = min(room, ui.text_width(player.name, 20, bold=True)) if cell.width >= NAMED_WIDTH else 0
        left = cell.centerx - width / 2
        ui.portrait(player, (left, cell.centery), box.height - 2)
        if width:
            ui.name(player.name, (left + box.height / 2 + 4, cell.centery), 20, room)
