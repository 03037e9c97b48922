"""What the organiser can see of every bot: its state, its timing and its words."""

from __future__ import annotations

import os
from collections.abc import Iterator
from statistics import median
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from arena.engine.players import Remote
from arena.engine.text import printable
from arena.host.launching.launch import Launch
from arena.host.net.connection import Connection
from arena.host.net.contact import BYTES_KEPT, MAX_NOTE_LENGTH, Direction, KnownContact
from arena.link.workshop import BotInfo, Inspection, Line
from arena.store.bots import bots_dir

if TYPE_CHECKING:
    from arena.host.host import Host

_MAX_BOTS = 100
_MAX_LINES = 80
_MAX_OUTPUT_LINES = 200


def inspection(host: Host, chosen: int | None) -> Inspection:
    launches = [*host.launcher.residents.values(), *host.launcher.visitors]
    contacts = sorted(_contacts(host), key=lambda contact: (contact.closed, -contact.id))[:_MAX_BOTS]
    bots = [*map(launch_info, launches), *(_contact_info(host, contact) for contact in contacts)]
    launch = next((each for each in launches if each.id == chosen), None)
    run = launch and _telling_run(launch)
    contact = run.contact if run else next((each for each in contacts if each.id == chosen), None)
    return Inspection(
        bots=bots,
        bot=chosen,
        lines=list(_lines(contact))[-_MAX_LINES:] if contact else [],
        problems=list(contact.problems) if contact else [],
        output=_output(run) if run else [],
        folder=str(bots_dir(host.options.data_dir).absolute()),
    )


def launch_info(launch: Launch) -> BotInfo:
    playing = launch.state == "connected" and launch.bot and launch.bot.match
    run = _telling_run(launch)
    info = BotInfo(
        id=launch.id,
        game=launch.venue.game.name,
        name=launch.name,
        state="playing" if playing else launch.state,
        why=launch.why,
        launched=True,
        folder=str(launch.folder.path),
        last_match=run is not launch,
        fault=run.fault,
        error=run.error,
        rate_limit=launch.venue.game.messages_a_second,
    )
    info = _with_figures(info, run.contact) if run.contact else info
    return replace(info, player=launch.bot.id if launch.bot else None)


def timing(bot: Remote[Any]) -> str:
    """In words, for the log."""
    if not bot.response_seconds:
        return f"answered none of {bot.asked} states"
    typical, slowest = _milliseconds(bot)
    answered = bot.asked - bot.missed
    return f"answered {answered} of {bot.asked} states, typically in {typical} ms and at worst in {slowest}"


def _telling_run(launch: Launch) -> Launch:
    """A fresh process that only waits has nothing to show, and must not hide how the last one ended."""
    return launch if launch.has_played or launch.is_broken else launch.earlier or launch


def _output(run: Launch) -> list[str]:
    """Tracebacks are easier to read without the path of the bot's own folder."""
    return [line.replace(f"{run.folder.path}{os.sep}", "") for line in run.output[-_MAX_OUTPUT_LINES:]]


def _is_awaited(bot: Remote[Any]) -> bool:
    match = bot.match
    waits = match and not match.paused and (match.lockstep or match.setup.settings.waits_for_answers)
    return bool(waits) and bot.owes_answer and bot.present


def _contacts(host: Host) -> set[KnownContact]:
    dialled = (server for venue in host.venues.values() for server in venue.dialled)
    gate = host.network.gate
    connected = (each for each in (*gate.connections, *gate.departed) if each.is_bot)
    return {contact for contact in (*connected, *dialled) if not contact.launch}


def _contact_info(host: Host, contact: KnownContact) -> BotInfo:
    bot = contact.bot
    info = BotInfo(
        id=contact.id,
        game=contact.service,
        name=printable(bot.name) if bot else "",
        state="gone" if contact.closed else "playing" if bot and bot.match else "connected",
        why=printable(contact.why, MAX_NOTE_LENGTH),
        rate_limit=host.venues[contact.service].game.messages_a_second,
    )
    return _with_figures(info, contact)


def _with_figures(info: BotInfo, contact: KnownContact) -> BotInfo:
    info = replace(info, address=contact.address, rate=round(contact.rate, 1), problems=contact.problem_count)
    if bot := contact.bot:
        info = replace(info, player=bot.id, asked=bot.asked, missed=bot.missed, awaited=_is_awaited(bot))
        if (counted := bot.counted_rate) is not None:
            info = replace(info, rate=round(counted, 1))
        if bot.response_seconds:
            typical, slowest = _milliseconds(bot)
            info = replace(info, median_ms=typical, slowest_ms=slowest)
    return info


def _milliseconds(bot: Remote[Any]) -> tuple[float, float]:
    return round(1000 * median(bot.response_seconds), 2), round(1000 * max(bot.response_seconds), 2)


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
