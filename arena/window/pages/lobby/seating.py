"""What can be done with a lobby's players: seating, renaming and removing them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arena import link
from arena.engine.guide import SKILLS, Skill
from arena.link.workshop import BotInfo
from arena.window.pages.dialogs import Choice, Option, character_option
from arena.window.pages.questions import ask_name
from arena.window.pages.workshop.inspector import Inspector
from arena.window.shell import Shell
from arena.window.ui.widgets import Action


@dataclass(frozen=True)
class Seating:
    shell: Shell
    lobby: link.LobbyInfo
    sit: Callable[[int], None]
    stand: Callable[[int], None]

    @property
    def here(self) -> dict[int, link.PlayerInfo]:
        return self.shell.session.people(self.lobby.players)

    @property
    def offer_house_bot(self) -> Action | None:
        if not self.shell.session.organiser:
            return None
        characters = self._characters(partial(link.AddHouseBot, self.lobby.game))
        return partial(self._ask, "Add a house bot", characters)

    def slot_of(self, player: link.PlayerInfo) -> int | None:
        return player.slot if player in self.here.values() else None

    def manage(self, player: link.PlayerInfo) -> None:
        shell, slot = self.shell, self.slot_of(player)
        if slot is not None:
            rename = Option("Change name", partial(ask_name, shell, slot, partial(self.sit, slot)), "edit")
            self._ask(player.name, [rename, Option("Leave the seat", partial(self.stand, slot), "exit")])
        elif shell.session.organiser:
            self._ask(f"{player.name}  {player.address}".strip(), self._orders_for(player))

    def inspect(self, bot: BotInfo) -> None:
        self.shell.open(Inspector(self.shell, bot.id))

    def _orders_for(self, player: link.PlayerInfo) -> list[Option]:
        send = self.shell.send
        remove = partial(send, link.Remove(player.id))
        bot = self.shell.session.inspector.bot_of(player)
        inspect = [Option("Inspect", partial(self.inspect, bot), "search")] if bot else []
        if bot and bot.launched:
            return [*inspect, Option("Remove", remove, "cross", grave=True)]
        if player.kind != "house":
            ban = partial(send, link.Remove(player.id, ban=True))
            return [
                Option("Kick", remove, "exit"),
                Option("Kick, and ban its address", ban, "cross", grave=True),
                *inspect,
            ]
        characters = self._characters(partial(link.SetSkill, player.id))
        return [*characters, Option("Remove", remove, "cross", grave=True)]

    def _characters(self, order: Callable[[Skill], link.ToHost]) -> list[Option]:
        return [character_option(skill, partial(self.shell.send, order(skill))) for skill in SKILLS]

    def _ask(self, title: str, options: list[Option]) -> None:
        self.shell.open(Choice(self.shell, title, options))
