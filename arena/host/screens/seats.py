"""What the people at a screen can do: sit, stand, steer, and answer a tournament's call."""

from dataclasses import dataclass

from arena import link
from arena.engine.errors import Refusal
from arena.engine.text import BLANK_NAME, is_blank, printable
from arena.host.game_host import Games
from arena.host.screens.screen import Handlers, Screen
from arena.host.tournament.tournaments import Tournaments
from arena.league.own_looks import OwnLooks
from arena.league.roster import Roster
from arena.link.showing import Guest


@dataclass
class Seats:
    games: Games
    roster: Roster
    looks: OwnLooks
    tournaments: Tournaments

    def handlers(self) -> Handlers:
        return {
            link.Sit: self._sit,
            link.Stand: lambda screen, message: screen.stand(message.slot),
            link.Hold: lambda screen, message: screen.hold(message.slot, message.buttons),
            link.SetReady: self._set_ready,
            link.league.Ready: self._ready,
        }

    def _sit(self, screen: Screen, message: link.Sit) -> None:
        host, slot = self.games[message.game], message.slot
        name, (place, person) = typed_name(message.name, slot), screen.people.get(slot, (None, None))
        if not (person and place is host and (person.match or person in host.lobby)):
            person = Guest(name, screen.id, slot, screen.address)
            host.lobby.add(person, chosen=screen.role == "organiser")
            screen.seat(host, person)
        person.name = name
        if screen.role == "organiser":
            self.roster.identify_at_host(person)
        else:
            self.roster.identify_guest(person, screen.device_at(slot), f"Joined from {screen.address}")
        if person.match:
            person.match.name_seats()
        else:
            self._give_look(person)
        host.changes.notify()

    def _set_ready(self, screen: Screen, message: link.SetReady) -> None:
        host, person = screen.people.get(message.slot, (None, None))
        if host and person and person.is_ready != message.ready:
            person.is_ready = message.ready
            host.lobby_changed()

    def _ready(self, screen: Screen, message: link.league.Ready) -> None:
        """An entrant's name was picked at the host's keyboard, whoever now answers to it."""
        runner = self.tournaments.runner
        host = runner.host_awaiting(message.entrant)
        entrant = runner.plan.entrants[message.entrant]
        person = Guest(printable(entrant.name), screen.id, message.slot, screen.address)
        known = runner.people.get(message.entrant, entrant.sources[host.game.name].value)
        person.contestant = self.roster.answer_for(known, person.name, screen.device_at(message.slot))
        runner.people[message.entrant] = person.contestant.id
        screen.seat(host, person)
        self._give_look(person)
        runner.enter(message.entrant, person)

    def _give_look(self, person: Guest) -> None:
        others = (each for host in self.games.values() for each in host.players if each is not person)
        person.look = self.looks.of(
            person.contestant, {each.look for each in others if each.kind == "person"}
        )


def typed_name(text: str, slot: int) -> str:
    name = printable(text)
    if text and is_blank(name):
        raise Refusal(BLANK_NAME)
    return name or f"Player {slot + 1}"
