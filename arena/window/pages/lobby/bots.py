"""The folders of the user's bots folder that play this game."""

from functools import partial

from arena import link
from arena.engine.palette import ALARM, MIST, WHITE
from arena.link.workshop import FolderInfo, LaunchBot
from arena.window.pages.workshop.folder import draw_path, open_folder
from arena.window.pages.workshop.new_bot import NewBotForm
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, columns, inset, split_y

ROW_HEIGHT = 40


def draw_bots(ui: Ui, box: Box, shell: Shell, lobby: link.LobbyInfo) -> None:
    listing, rest = split_y(box, -60, 2)
    path, buttons = split_y(rest, 20, 4)
    for n, row in ui.list_rows("folders", listing, len(lobby.folders), ROW_HEIGHT):
        _draw_folder(ui, n, row, shell, lobby.game, lobby.folders[n])
    if not lobby.folders:
        advice = (
            "None yet. New bot writes one that plays at once. Bots that you put in this folder show here too."
        )
        ui.paragraph(advice, inset(listing, 4, 6), 16, WHITE)
    folder = shell.session.inspector.inspection.folder
    draw_path(ui, inset(path, 4, 0), folder, 13, MIST)
    new, show = columns(buttons, 2, 6)
    ui.button(
        "new bot", new, "New bot", lambda: shell.open(NewBotForm(shell, lobby.game)), icon="plus", size=15
    )
    reveal = partial(open_folder, shell, folder) if folder else None
    ui.button("bots folder", show, "Open the folder", reveal, icon="folder", size=15)


def _draw_folder(ui: Ui, n: int, row: Box, shell: Shell, game: str, folder: FolderInfo) -> None:
    """Choosing one that does not load has the host read it again, and say in full what is wrong."""
    ui.row(("folders", n), row, partial(shell.send, LaunchBot(game, folder.folder)))
    icon, deed, ink = (
        ("warning", "Does not load: why?", ALARM) if folder.problem else ("bot", "Seat", ui.accent)
    )
    ui.icon(icon, (row.left + 22, row.centery), 18, ALARM if folder.problem else MIST)
    end = ui.text(deed, (row.right - 14, row.centery), 14, ink, bold=True, anchor="midright").left
    name = ui.name(folder.name, (row.left + 42, row.centery), 16, end - row.left - 52)
    if folder.folder != folder.name:
        ui.text(folder.folder, (name.right + 8, row.centery + 1), 13, MIST, width=end - name.right - 16)
