"""What the people at a screen can do: sit, stand, steer, and answer a tournament's call."""

from dataclasses import dataclass

from arena import link
from arena.engine.text import printable
from arena.host.game_host import GameHost, Games
from arena.host.screens.screen import Handlers, Screen
from arena.host.tournament.tournaments import Tournaments
from arena.league.roster import Roster
from arena.link.showing import Guest


@dataclass
class Seats:
    games: Games
    roster: Roster
    tournaments: Tournaments

    def handlers(self) -> Handlers:
        return {
            link.Sit: self._sit,
            link.Stand: lambda screen, message: screen.stand(message.slot),
            link.Hold: self._hold,
            link.league.Ready: self._ready,
        }

    def _sit(self, screen: Screen, message: link.Sit) -> None:
        host, slot = self.games[message.game], message.slot
        name, (place, person) = (
            printable(message.name) or f"Player {slot + 1}",
            screen.people.get(slot, (None, None)),
        )
        if not (person and place is host and (person.match or person in host.lobby)):
            person = Guest(name, screen.id, slot, screen.address)
            host.lobby.add(person, chosen=screen.role == "organiser")
            self._arrive(screen, host, person)
        person.name = name
        if screen.role == "organiser":
            self.roster.identify_at_host(person)
        else:
            self.roster.identify_guest(person, f"{screen.device}/{slot}", f"Joined from {screen.address}")
        if person.match:
            person.match.name_seats()
        host.changes.notify()

    def _hold(self, screen: Screen, message: link.Hold) -> None:
        if message.slot in screen.people:
            screen.people[message.slot][1].hold(message.buttons)

    def _ready(self, screen: Screen, message: link.league.Ready) -> None:
        """An entrant's name was picked at the host's keyboard, whoever now answers to it."""
        runner = self.tournaments.runner
        host = runner.host_awaiting(message.entrant)
        entrant = runner.plan.entrants[message.entrant]
        person = Guest(printable(entrant.name), screen.id, message.slot, screen.address)
        known = runner.people.get(message.entrant, entrant.sources[host.game.name].value)
        person.contestant = self.roster.answer_for(known, person.name, f"{screen.device}/{message.slot}")
        runner.people[message.entrant] = person.contestant.id
        self._arrive(screen, host, person)
        runner.enter(message.entrant, person)

    def _arrive(self, screen: Screen, host: GameHost, person: Guest) -> None:
        screen.stand(person.slot)
        screen.people[person.slot], host.players[person] = (host, person), None
