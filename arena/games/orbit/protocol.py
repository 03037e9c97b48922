"""The wire format: lines of JSON out, words in."""

import re
from collections.abc import Sequence
from typing import get_args

from msgspec import Raw, Struct
from msgspec.json import Decoder, encode

from arena.engine.lines import LineReader
from arena.engine.sketch import SKETCH_START
from arena.engine.text import printable
from arena.engine.wire import Malformed, read_json
from arena.games.orbit.level import OrbitSetup
from arena.games.orbit.state import MissileState, Move, Party, Say, ShipState, Snapshot

PORT = 54321
MAX_SPEECH_LENGTH = 60
MAX_QUOTE_LENGTH = 40

DEAD = b'{"messagetype":"dead"}\n'
END_OF_ROUND = b'{"messagetype":"endofround"}\n'
_STATE_UPDATE = b'{"gamestate":{"missiles":%b,"others":[%b],%b"you":%b},"messagetype":"stateupdate"}\n'

MOVES: dict[bytes, Move] = {move.encode(): move for move in get_args(Move)}
# Moves without newlines, which TCP may deliver as one. The group keeps the last.
_BARE_MOVES = re.compile(rb"(?:(%b)[ \t\r]*)+" % b"|".join(MOVES))
_ANY_JSON = Decoder(Raw)


class View(Struct, frozen=True, kw_only=True):
    """A `stateupdate`'s `gamestate`."""

    missiles: list[MissileState]
    others: list[ShipState]
    party: Party | None = None
    you: ShipState


def view(setup: OrbitSetup, snapshot: Snapshot, seat: int) -> View | None:
    if snapshot.rested is not None or not snapshot.pilots[seat].alive:
        return None
    others = [ship for ship in snapshot.ships if ship.id != seat and snapshot.pilots[ship.id].alive]
    return View(missiles=snapshot.missiles, others=others, party=snapshot.party, you=snapshot.ships[seat])


class StateUpdates:
    """One tick's `stateupdate` for any seat, from parts that are encoded once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._missiles = encode(snapshot.missiles)
        self._party = b'"party":%b,' % encode(snapshot.party) if snapshot.party else b""
        self._ships = [encode(ship) for ship in snapshot.ships]
        self._living = [seat for seat, pilot in enumerate(snapshot.pilots) if pilot.alive]

    def to(self, seat: int) -> bytes:
        others = b",".join([self._ships[other] for other in self._living if other != seat])
        return _STATE_UPDATE % (self._missiles, others, self._party, self._ships[seat])


class Name(Struct, frozen=True):
    name: str  # empty if the bot gave none that can be shown


class Unknown(Struct, frozen=True):
    problem: str


def parse(line: bytes) -> Move | Say | Name | Unknown:
    if move := MOVES.get(line.strip()):
        return move
    text = line.decode(errors="replace").strip()
    word, _, rest = text.partition(" ")
    if word == "NAME":
        return Name(printable(rest.split()[0]) if rest else "")
    if word == "SAY":
        return Say(printable(rest, MAX_SPEECH_LENGTH))
    expected = ", ".join(MOVES.values())
    return Unknown(f"unknown command {text[:MAX_QUOTE_LENGTH]!r}; expected {expected}, NAME or SAY")


class LooseLines:
    """Lines from a bot that may never send a newline."""

    def __init__(self) -> None:
        self._reader = LineReader()
        self._taken_early = False

    @property
    def waiting(self) -> bool:
        """Whether there is text that a silence should turn into a line."""
        unfinished = self._reader.unfinished
        text = unfinished.strip() if self._taken_early else unfinished.removesuffix(b"\r")
        return bool(text) and not _is_half_a_drawing(text)

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that `data` completes. A whole move counts at once, without its newline."""
        before = self._reader.unfinished
        lines = self._reader.feed(data)
        if lines and self._taken_early:
            self._taken_early = False
            if not lines[0].strip():  # only the end of the line that was taken
                del lines[0]
        moves = _BARE_MOVES.fullmatch(self._reader.unfinished.lstrip())
        # A bot that writes every tick is never silent, so its next move must end whatever came before.
        bare = None if moves else _BARE_MOVES.fullmatch(data)
        if bare and not (before.endswith(b" ") or _is_half_a_drawing(before)):
            moves = bare
            lines.append(before)
        if moves:
            self.take_unfinished()
            lines.append(moves[1])
        return lines

    def take_unfinished(self) -> bytes:
        line, self._reader.unfinished = self._reader.unfinished, b""
        self._taken_early = True
        return line


def _is_half_a_drawing(text: bytes) -> bool:
    if not (SKETCH_START.match(text) or (text.strip() and b'{"draw"'.startswith(text.replace(b" ", b"")))):
        return False
    try:
        return not (text.rstrip().endswith(b"}") and read_json(_ANY_JSON, text))
    except Malformed:
        return True


def scores(names: Sequence[str], snapshot: Snapshot) -> str:
    """The text of `scores.txt`: name, wins, hits and energy, best first."""
    rows = sorted(
        zip(names, snapshot.pilots, snapshot.ships, strict=True), key=lambda row: (-row[1].wins, -row[1].hits)
    )
    return "".join(
        f"{'_'.join(name.split()) or '_'} {pilot.wins} {pilot.hits} {ship.energy}\n"
        for name, pilot, ship in rows
    )
