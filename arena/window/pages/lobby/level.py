"""The lobby's level, with its preview, and the seed."""

from functools import partial

from arena import link
from arena.engine.palette import ALARM, NIGHT
from arena.engine.setup import MAX_SEED_LENGTH
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.text_entry import TextEntry
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, inset, split_x, split_y

RANDOM_SEED = "A new one each match"


def draw_level(ui: Ui, box: Box, shell: Shell, lobby: link.LobbyInfo) -> None:
    ui.panel(box)
    preview, rest = split_y(inset(box, 14), 138, 10)
    chooser, rest = split_y(rest, 40, 7)
    about, seed = split_y(rest, -40, 4)
    ui.thumbnail(shell.session.pictures.get(f"preview:{lobby.game}"), preview)
    level = next(
        (each for each in lobby.levels if each.name == lobby.level), link.LevelInfo("", lobby.level, "")
    )
    ui.paragraph(level.about, inset(about, 4, 0), 14)
    organiser = shell.session.organiser
    ask_seed = partial(_ask_seed, shell, lobby) if organiser else None
    ui.field("seed", seed, "Seed", lobby.seed, ask_seed, empty=RANDOM_SEED)
    if not organiser:
        ui.text(level.title, chooser.center, 19, bold=True, anchor="center", width=chooser.width)
        return
    previous, rest = split_x(chooser, 44, 6)
    title, following = split_x(rest, -44, 6)
    if broken := sum(bool(each.problem) for each in lobby.levels):
        strip = inset(split_y(preview, -40)[1], 6)
        ui.fill(strip, NIGHT, ALARM, 8)
        news = "1 level file does" if broken == 1 else f"{broken} level files do"
        ui.text(f"{news} not load: see the list", strip.center, 14, ALARM, anchor="center")
    ui.button("previous level", previous, "", partial(_step, shell, lobby, -1), icon="left")
    ui.button("level", title, level.title, partial(_list, shell, lobby))
    ui.button("next level", following, "", partial(_step, shell, lobby, 1), icon="right")


def _step(shell: Shell, lobby: link.LobbyInfo, step: int) -> None:
    names = [level.name for level in lobby.levels if not level.problem]
    if names:
        at = names.index(lobby.level) + step if lobby.level in names else 0
        shell.send(link.ChooseLevel(lobby.game, names[at % len(names)]))


def _list(shell: Shell, lobby: link.LobbyInfo) -> None:
    """Choosing a level that does not load has the host read it again, and say in full what is wrong."""
    options = [
        Option(
            level.title or level.name,
            partial(shell.send, link.ChooseLevel(lobby.game, level.name)),
            "warning" if level.problem else "check" * (level.name == lobby.level),
            level.problem or level.about,
            grave=bool(level.problem),
        )
        for level in lobby.levels
    ]
    chosen = next((n for n, level in enumerate(lobby.levels) if level.name == lobby.level), 0)
    shell.open(Choice(shell, "Level", options, chosen))


def _ask_seed(shell: Shell, lobby: link.LobbyInfo) -> None:
    def choose(seed: str) -> None:
        shell.send(link.ChooseSeed(lobby.game, seed))

    hint = "The same seed gives the same start. Leave it empty for a new one each match."
    shell.open(TextEntry(shell, "Seed", lobby.seed, choose, limit=MAX_SEED_LENGTH, hint=hint))
