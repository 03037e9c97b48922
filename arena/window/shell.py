"""What all pages share: the stack that they are on, the host, the settings and the sound."""

from math import inf
from pathlib import Path
from time import perf_counter

from msgspec.structs import replace

from arena import link
from arena.engine.errors import Refusal
from arena.store.preferences import KEYBOARDS, Preferences, PreferencesFile
from arena.window.connection import Connection, host_address
from arena.window.device_secret import device_secret
from arena.window.notices import Notices
from arena.window.own_host import OwnHost
from arena.window.page_hooks import PageHooks
from arena.window.session import Session
from arena.window.sound import Speaker

POINTER_SECONDS = 3.0


class Shell:
    def __init__(self, data_dir: Path, own_host: OwnHost | None) -> None:
        self.own_host = own_host
        self.session = Session(own_host.connect() if own_host else None)
        self.pages: list[PageHooks] = []  # the last is in front; when empty, the app opens the first
        self.notices = Notices()
        self.speaker = Speaker()
        self.running = True
        self.slot = 0  # of whoever last pressed something
        self.fullscreen = False
        self.last_input = self.last_pointing = -inf
        self.party: list[int] = []  # the slots that played last, and so move on to the next game together
        self.lobby_tab = ""  # until one is chosen, each lobby shows the likeliest
        self.replay_to_open = ""  # a file, as soon as the host has answered
        self._data_dir = data_dir
        self._file = PreferencesFile(data_dir)
        if self._file.problem:
            self.notices.add(self._file.problem)
        self._set_volume()

    @property
    def preferences(self) -> Preferences:
        return self._file.preferences

    @property
    def on_gamepad(self) -> bool:
        return self.slot >= KEYBOARDS

    @property
    def pointing(self) -> bool:
        """Whether the mouse has moved lately."""
        return perf_counter() - self.last_pointing < POINTER_SECONDS

    @property
    def main_page(self) -> PageHooks:
        """The one in front, leaving dialogs aside."""
        return next(page for page in reversed(self.pages) if not page.dialog)

    def switch_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        self.prefer(replace(self.preferences, fullscreen=self.fullscreen))

    def prefer(self, preferences: Preferences) -> None:
        try:
            self._file.save(preferences)
        except Refusal as refusal:
            self.notices.add(str(refusal))
        self._set_volume()

    def open(self, page: PageHooks) -> None:
        self.pages.append(page)

    def close(self, page: PageHooks) -> None:
        """Close a page and those in front of it."""
        while page in self.pages:
            self.pages.pop().closed()

    def send(self, message: link.ToHost) -> None:
        self.session.send(message)

    def sit(self, game: str, slot: int) -> None:
        self.send(link.Sit(game, slot, self.preferences.names[slot]))

    def stand_everyone(self) -> None:
        overview = self.session.overview
        players = [player for lobby in overview.lobbies for player in lobby.players]
        players += [player for match in self.session.live_matches for player in match.players]
        for slot in self.session.people([*players, *self.session.ready_people]):
            self.send(link.Stand(slot))

    def visit(self, typed_address: str, code: str = "") -> None:
        """Become a guest of another PC's host. Raises `Refusal` for what is not an address."""
        address = host_address(typed_address)
        hello = link.Hello(code=code, device=device_secret(self._data_dir))
        self._change_session(Session(Connection(lambda: address, hello), visiting=address))

    def go_home(self) -> None:
        """Connect afresh to this window's own host, if it has one."""
        self._change_session(Session(self.own_host.connect() if self.own_host else None))

    def quit(self) -> None:
        self.running = False

    def leave(self) -> None:
        """Close every page, give up every seat and hang up."""
        if self.pages:
            self.close(self.pages[0])
        self.stand_everyone()
        self.session.close()

    def _change_session(self, session: Session) -> None:
        self.leave()
        self.session = session

    def _set_volume(self) -> None:
        self.speaker.volume = 0 if self.preferences.muted else self.preferences.volume / 100
