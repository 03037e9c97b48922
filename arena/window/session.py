"""All that the window knows of one host."""

from collections.abc import Iterator

from arena import link
from arena.engine.pad import Button
from arena.window.connection import Connection
from arena.window.inbox import Dropped, News
from arena.window.inspector_state import InspectorState
from arena.window.paint import Picture

_STRANGER = link.Welcome(screen=-1, role="watcher", ticket="", games={}, port_offset=0, home="")
_NOTHING = link.Overview([], [], None, link.Network(False, "", 0, "", "", ""))


def match_channel(match: int) -> str:
    return f"match:{match}"


def still_channel(still: str) -> str:
    """Of a "GAME/LEVEL" in `Watch.stills`."""
    return f"still:{still}"


class Session:
    """Without a connection it stays empty, as it is while a guest looks for a host."""

    def __init__(self, connection: Connection | None = None, *, visiting: str = "") -> None:
        self.connection = connection
        self.visiting = visiting  # the address of another PC's host
        self.online = False
        self.welcome = _STRANGER
        self.overview = _NOTHING
        self.tournament = link.league.Tournament()
        self.tournament_matches: set[int] = set()  # those of its games that were seen
        self.party = link.party.Party()
        self.pictures: dict[str, Picture] = {}
        self.warm_up_seconds = 0  # left, in the latest frame of a warm-up
        self.inspector = InspectorState(self.send)
        self._watched = link.Watch()
        self._hud = True
        self.held: dict[int, frozenset[Button]] = {}
        self._repeat_at: dict[int, float] = {}

    @property
    def ready(self) -> bool:
        return self.overview is not _NOTHING

    @property
    def organiser(self) -> bool:
        return self.welcome.role == "organiser"

    @property
    def live_matches(self) -> list[link.MatchInfo]:
        return [match for match in self.overview.matches if match.phase in link.LIVE_PHASES]

    @property
    def ready_people(self) -> list[link.PlayerInfo]:
        """Those who have said that they are ready for the tournament's next game. They are in no lobby."""
        return [each.player for each in self.tournament.awaited if each.player]

    @property
    def party_people(self) -> dict[int, list[link.party.Member]]:
        """The party's members at this window, by the slot that they have or share."""
        here: dict[int, list[link.party.Member]] = {}
        for member in self.party.members if self.party.stage != "closed" else ():
            for slot in self.people([member.player]):
                here.setdefault(slot, []).append(member)
        return here

    def lobby(self, game: str) -> link.LobbyInfo:
        return next(lobby for lobby in self.overview.lobbies if lobby.game == game)

    def match(self, number: int | None) -> link.MatchInfo | None:
        return next((match for match in self.overview.matches if match.id == number), None)

    def people(self, players: list[link.PlayerInfo]) -> dict[int, link.PlayerInfo]:
        """Those of the players who are at this window, by slot."""
        here = self.welcome.screen
        return {p.slot: p for p in players if p.screen == here and p.slot is not None and p.present}

    def send(self, message: link.ToHost) -> None:
        if self.connection:
            self.connection.send(message)

    def offer_code(self, code: str) -> None:
        self.send(link.Hello(code=code, ticket=self.welcome.ticket))

    def watch(self, wanted: link.Watch, *, hud: bool) -> None:
        if not self.online or (wanted, hud) == (self._watched, self._hud):
            return
        self._watched, self._hud = wanted, hud
        self.pictures = {name: picture for name, picture in self.pictures.items() if self._watches(name)}
        self.send(wanted)

    def hold(self, held: dict[int, frozenset[Button]], now: float) -> None:
        """Tell the host what has changed for those in a match. It lets go of what is not repeated."""
        playing = [slot for match in self.live_matches for slot in self.people(match.players)]
        holding = {slot: held.get(slot, frozenset()) for slot in playing}
        for slot, buttons in holding.items():
            if buttons != self.held.get(slot) or (buttons and now >= self._repeat_at[slot]):
                self._repeat_at[slot] = now + link.HOLD_REPEAT_SECONDS
                self.send(link.Hold(slot, buttons))
        self.held = holding

    def receive(self, now: float, *, calm: bool) -> Iterator[News]:
        """Take in what has come, and pass it on."""
        for message in self.connection.received() if self.connection else ():
            match message:
                case link.Welcome():
                    self.welcome, self.online = message, True
                    self._watched, self.held = link.Watch(), {}
                case link.Overview():
                    self.overview = message
                case link.league.Tournament():
                    self.tournament = message
                    if message.last_match:
                        self.tournament_matches.add(message.last_match)
                case link.party.Party():
                    self.party = message
                case link.Opening() if self._watches(message.channel):
                    hud = self._hud and not message.channel.startswith(still_channel(""))
                    self.pictures[message.channel] = Picture(message, hud=hud, calm=calm)
                case link.Frame() if message.channel in self.pictures:
                    self.pictures[message.channel].show(message, now)
                    self.warm_up_seconds = message.warm_up or self.warm_up_seconds
                case Dropped():
                    self.online = False
                    self.tournament_matches.clear()
            self.inspector.take(message, now)
            yield message

    def close(self) -> None:
        if self.connection:
            self.connection.close()

    def _watches(self, channel: str) -> bool:
        kind, _, name = channel.partition(":")
        watched = self._watched
        names = {
            "match": list(map(str, watched.matches)),
            "demo": watched.demos,
            "preview": [watched.preview],
            "still": watched.stills,
        }
        return name in names.get(kind, ())
