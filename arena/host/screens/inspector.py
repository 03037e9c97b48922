"""What the organiser can see of every bot: its state, its timing and its words."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from arena.engine.remote import Remote
from arena.engine.text import printable
from arena.games import find_game
from arena.host.answers import response_ms
from arena.host.launching.launch import Launch
from arena.host.launching.launcher import Launcher
from arena.host.net.connection import Connection
from arena.host.net.contact import BYTES_KEPT, MAX_NOTE_LENGTH, Direction, KnownContact
from arena.host.net.network import Network
from arena.link.workshop import BotInfo, Inspection, Line

_MAX_BOTS = 100
_MAX_LINES = 80
_MAX_OUTPUT_LINES = 200


def inspection(launcher: Launcher, network: Network, bots_folder: Path, chosen: int | None) -> Inspection:
    launches = {each.launch: each.earlier for each in launcher.lobby_bots.values()} | dict.fromkeys(
        launcher.others
    )
    connected = (each for each in (*network.connections.open, *network.connections.departed) if each.is_bot)
    unlaunched = {contact for contact in (*connected, *network.dialled) if not contact.launch}
    contacts = sorted(unlaunched, key=lambda contact: (contact.closed, -contact.id))[:_MAX_BOTS]
    run = next((_telling_run(*each) for each in launches.items() if each[0].id == chosen), None)
    contact = run.contact if run else next((each for each in contacts if each.id == chosen), None)
    return Inspection(
        bots=[*(launch_info(*each) for each in launches.items()), *map(_contact_info, contacts)],
        bot=chosen,
        lines=list(_lines(contact))[-_MAX_LINES:] if contact else [],
        problems=list(contact.problems) if contact else [],
        output=_output(run) if run else [],
        folder=str(bots_folder.absolute()),
    )


def launch_info(launch: Launch, earlier: Launch | None) -> BotInfo:
    playing = launch.state == "connected" and launch.bot and launch.bot.match
    run = _telling_run(launch, earlier)
    info = BotInfo(
        id=launch.id,
        game=launch.host.game.name,
        name=launch.name,
        state="playing" if playing else launch.state,
        why=launch.why,
        launched=True,
        folder=str(launch.folder.path),
        last_match=run is not launch,
        fault=run.fault,
        error=run.error,
        rate_limit=launch.host.game.messages_a_second,
    )
    info = _with_figures(info, run.contact) if run.contact else info
    return replace(info, player=launch.bot.id if launch.bot else None)


def _telling_run(launch: Launch, earlier: Launch | None) -> Launch:
    """A fresh process that only waits has nothing to show, and must not hide how the last one ended."""
    return launch if launch.has_played or launch.is_broken else earlier or launch


def _output(run: Launch) -> list[str]:
    """Tracebacks are easier to read without the path of the bot's own folder."""
    return [line.replace(f"{run.folder.path}{os.sep}", "") for line in run.output[-_MAX_OUTPUT_LINES:]]


def _is_awaited(bot: Remote[Any]) -> bool:
    match = bot.match
    waits = match and not match.paused and match.waits_for_answers
    return bool(waits) and bot.owes_answer and bot.present and not (bot.may_pass or bot.in_real_time)


def _contact_info(contact: KnownContact) -> BotInfo:
    bot = contact.bot
    info = BotInfo(
        id=contact.id,
        game=contact.service,
        name=bot.contestant.name if bot else "",
        state="gone" if contact.closed else "playing" if bot and bot.match else "connected",
        why=printable(contact.why, MAX_NOTE_LENGTH),
        rate_limit=find_game(contact.service).messages_a_second,
    )
    return _with_figures(info, contact)


def _with_figures(info: BotInfo, contact: KnownContact) -> BotInfo:
    info = replace(info, address=contact.address, rate=round(contact.rate, 1), problems=contact.problem_count)
    if bot := contact.bot:
        info = replace(info, player=bot.id, asked=bot.asked, missed=bot.missed, awaited=_is_awaited(bot))
        if (counted := bot.counted_rate) is not None:
            info = replace(info, rate=round(counted, 1))
        if bot.response_seconds:
            typical, slowest = response_ms(bot)
            info = replace(info, median_ms=typical, slowest_ms=slowest)
    return info


def _lines(contact: KnownContact) -> Iterator[Line]:
    """Over plain TCP, a line may have come in pieces."""
    is_stream, unfinished = type(contact) is Connection, b""
    for direction, data in contact.lines:
        whole = data
        if is_stream and direction == "received":
            whole, _, unfinished = (unfinished + data).rpartition(b"\n")
        lines = whole.splitlines()
        for number, line in enumerate(lines, 1):
            yield _line(direction, line, was_cut=number == len(lines) and len(data) >= BYTES_KEPT)
    if unfinished:
        yield _line("received", unfinished)
        yield Line("problem", "that has no line end yet")


def _line(direction: Direction, data: bytes, *, was_cut: bool = False) -> Line:
    text = printable(data[:BYTES_KEPT].decode(errors="replace"), BYTES_KEPT, strip=False)
    return Line(direction, f"{text}…" if was_cut or len(data) > BYTES_KEPT else text)
