"""What the party's page asks of the view of each stage."""

from abc import ABC, abstractmethod
from time import perf_counter

from arena import link
from arena.link.party import Party
from arena.window.devices import Press
from arena.window.pages.party.people import People
from arena.window.shell import Shell
from arena.window.ui import Ui

SETTLED_SECONDS = 60.0  # by when everything has moved into place


class View(ABC):
    title = "Party"
    sound = ""  # that it opens with
    deaf_seconds = 0.0  # for which players' buttons are ignored, as they were in use a moment ago

    def __init__(self, shell: Shell, people: People) -> None:
        self.shell, self.people = shell, people
        self.session = shell.session
        self.began = perf_counter()

    @property
    def party(self) -> Party:
        return self.session.party

    @property
    def matches(self) -> list[link.MatchInfo]:
        return [match for number in self.party.matches if (match := self.session.match(number))]

    def age(self, ui: Ui) -> float:
        """For animations."""
        return SETTLED_SECONDS if self.shell.preferences.reduced_motion else max(0, ui.now - self.began)

    def watch(self) -> link.Watch:
        return link.Watch(matches=self.party.matches)

    def handle(self, press: Press) -> bool:
        return self.people.handle(press)

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...
