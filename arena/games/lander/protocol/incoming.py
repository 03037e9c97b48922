"""Messages from bots and viewers, and the paths of their HTTP requests."""

import math
import re
from typing import Any, Literal, get_args
from urllib.parse import unquote

import msgspec
from msgspec import Struct

from arena.engine.wire import Malformed, read_json
from arena.games.lander.state import Command, Engine, Rotation

MAX_COMMANDS_A_MESSAGE = 15_000  # enough to set each control separately on every tick of a classic game
MAX_NAME_LENGTH = 256

_MAX_BRACKETS = MAX_COMMANDS_A_MESSAGE + 100
_TOO_MANY = f"a message may have at most {MAX_COMMANDS_A_MESSAGE} commands"
_NAME_CHARACTERS = "A-Za-z0-9_:.-"
_NAME = re.compile(rf"[A-Za-z][{_NAME_CHARACTERS}]{{0,{MAX_NAME_LENGTH - 1}}}")
_ROUTE = re.compile(r"/(game|level)/([^/]+)/?", re.IGNORECASE)
_BAD_ESCAPE = re.compile(r"%(?![0-9A-Fa-f]{2})")
_QUOTED_LENGTH = 40
_ENGINES, _ROTATIONS = get_args(Engine), get_args(Rotation)


class Commands(Struct, frozen=True):
    timed: list[tuple[float, Command]]  # each with the tick that it asks for, or 0
    problem: str = ""  # with the first that was left out


class Naming(Struct, frozen=True):
    name: str | None  # None if it breaks the rules for names


class Viewing(Struct, frozen=True):
    pass


class _Envelope(Struct):
    commands: Any = None
    player: Any = None
    viewer: Any = None


_envelope = msgspec.json.Decoder(_Envelope)


def wire_name(name: str) -> str:
    plain = re.sub(f"[^{_NAME_CHARACTERS}]", "_", name)
    return plain if _NAME.fullmatch(plain) else f"bot-{plain}"


def read_message(data: bytes) -> Commands | Naming | Viewing:
    if data.count(b"[") + data.count(b"{") > _MAX_BRACKETS:  # building them all would hold up a tick
        raise Malformed(_TOO_MANY)
    message = read_json(_envelope, data)
    if _is_truthy(message.commands):
        return _read_commands(message.commands)
    if _is_truthy(message.player):
        return Naming(
            message.player if isinstance(message.player, str) and _NAME.fullmatch(message.player) else None
        )
    if _is_truthy(message.viewer):
        return Viewing()
    raise Malformed('expected a "commands", "player" or "viewer" key with a value')


def read_path(path: str) -> tuple[Literal["game", "level"], str] | None:
    """The route and its seed, if it is one of the protocol's."""
    route = _ROUTE.fullmatch(path)
    if not route:
        return None
    try:
        if not _BAD_ESCAPE.search(route[2]):
            seed = unquote(route[2], errors="strict").encode().decode()  # raw bytes come as surrogates
            return "game" if route[1].lower() == "game" else "level", seed
    except UnicodeError:
        pass
    raise Malformed("the seed is not percent-encoded UTF-8")


def _is_truthy(value: object) -> bool:
    """As in JavaScript, where an empty list or object is."""
    return value not in (None, False, "")


def _read_commands(items: object) -> Commands:
    if not isinstance(items, list):
        return Commands([], '"commands" must be a list')
    if len(items) > MAX_COMMANDS_A_MESSAGE:
        return Commands([], _TOO_MANY)
    timed, problem = [], ""
    for item in items:
        try:
            timed.append(_read_command(item))
        except Malformed as error:
            problem = problem or str(error)
    return Commands(timed, problem)


def _read_command(item: object) -> tuple[float, Command]:
    if not isinstance(item, dict):
        raise Malformed(f"a command must be an object, not {_quote(item)}")
    engine, rotation = item.get("engine") or None, item.get("rotation") or None
    if engine and engine not in _ENGINES:
        raise Malformed(f"unknown engine {_quote(engine)}; expected off, half or full")
    if rotation and rotation not in _ROTATIONS:
        raise Malformed(f"unknown rotation {_quote(rotation)}; expected off, cw or ccw")
    try:
        tick = float(item.get("tick") or 0)
    except (TypeError, ValueError, OverflowError):
        tick = math.nan
    if not math.isfinite(tick):
        raise Malformed(f"a tick must be a number, not {_quote(item['tick'])}")
    return tick, Command(engine, rotation)


def _quote(value: object) -> str:
    return repr(value[:_QUOTED_LENGTH]) if isinstance(value, str) else f"this {type(value).__name__}"
