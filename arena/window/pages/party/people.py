"""The party's people at this window: how they join, leave and take their names."""

from collections.abc import Callable
from functools import partial

from arena import link
from arena.engine.text import MAX_NAME_LENGTH
from arena.link.party import JoinParty, LeaveParty, Member
from arena.store.preferences import DEFAULT_NAMES, KEYBOARDS
from arena.window.devices import Press, device_name
from arena.window.inbox import News
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.questions import ask_code
from arena.window.pages.text_entry import TextEntry
from arena.window.shell import Shell


def device_icon(slot: int) -> str:
    return "keyboard" if slot < KEYBOARDS else "gamepad"


class People:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._roster: list[str] = []  # people's names; a guest is told none

    @property
    def here(self) -> dict[int, list[Member]]:
        return self._shell.session.party_people

    def slot_of(self, member: Member) -> int | None:
        return next((slot for slot, members in self.here.items() if member in members), None)

    def hear(self, news: News) -> None:
        if isinstance(news, link.roster.Listing):
            self._roster = [each.name for each in news.contestants if each.kind == "person"]

    def handle(self, press: Press) -> bool:
        """Action 1 joins, action 2 leaves, and action 3 picks a name."""
        slot, members = press.slot, self.here.get(press.slot)
        if not members and press.button in ("a", "c"):
            self.join(slot)
        elif members and press.button == "b":
            self._ask_which("Who leaves?", members, self.remove)
        elif members and press.button == "c":
            self._ask_which("Who changes name?", members, partial(self.rename, slot))
        else:
            return False
        return True

    def join(self, slot: int) -> None:
        name = self._shell.preferences.names[slot]
        self._join_as(slot, DEFAULT_NAMES[slot] if self._is_taken(name) else name)

    def add(self) -> None:
        """Ask for a newcomer's keys, which may be taken already, and then for their name."""
        here, keys = self.here, self._shell.preferences.keys
        options = []
        for slot in sorted({*range(KEYBOARDS), *here}):
            label = device_name(slot)
            if slot < KEYBOARDS:
                label += f" ({' '.join(keys[slot].by_button().values())})"
            sharers = ", ".join(each.player.name for each in here.get(slot, ()))
            detail = f"Take turns with {sharers}" if sharers else "Free"
            options.append(Option(label, partial(self.add_at, slot), device_icon(slot), detail))
        first = next((n for n, option in enumerate(options) if option.detail == "Free"), 0)
        self._shell.open(Choice(self._shell, "Which keys will the new player use?", options, first))

    def add_at(self, slot: int) -> None:
        self._ask_name(slot, partial(self._join_as, slot, share=slot in self.here))

    def rename(self, slot: int, member: Member) -> None:
        def take(name: str) -> None:
            if share := len(self.here.get(slot, ())) > 1:
                self.remove(member)
            self._join_as(slot, name, share=share)

        self._ask_name(slot, take)

    def remove(self, member: Member) -> None:
        self._shell.send(LeaveParty(member.entrant))

    def remove_all(self) -> None:
        for members in self.here.values():
            for member in members:
                self.remove(member)

    def _join_as(self, slot: int, name: str, *, share: bool = False) -> None:
        shell = self._shell

        def send(code: str = "") -> None:
            if code:
                shell.session.offer_code(code)
            shell.send(JoinParty(slot, name, share))

        if name and not share and name != shell.preferences.names[slot]:
            shell.prefer(shell.preferences.renamed(slot, name))
        if shell.session.welcome.role == "watcher":
            ask_code(shell, send)
        else:
            send()

    def _ask_which(self, title: str, members: list[Member], then: Callable[[Member], object]) -> None:
        if len(members) == 1:
            then(members[0])
        else:
            options = [Option(each.player.name, partial(then, each), "person") for each in members]
            self._shell.open(Choice(self._shell, title, options))

    def _ask_name(self, slot: int, then: Callable[[str], object]) -> None:
        shell, title = self._shell, f"{device_name(slot)}: who are you?"

        def type_one() -> None:
            shell.open(TextEntry(shell, title, "", then, limit=MAX_NAME_LENGTH))

        known = {*self._roster, *shell.preferences.names} - {*DEFAULT_NAMES}
        names = sorted((name for name in known if not self._is_taken(name)), key=str.casefold)
        if names:
            options = [Option(name, partial(then, name), "person") for name in names]
            shell.open(Choice(shell, title, [Option("Type a new name", type_one, "edit"), *options]))
        else:
            type_one()

    def _is_taken(self, name: str) -> bool:
        players = (member.player for member in self._shell.session.party.members)
        return any(each.name.casefold() == name.casefold() and each.screen is not None for each in players)
