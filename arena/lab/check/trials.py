"""The cases that a bot is put through."""

import asyncio
from collections.abc import Awaitable, Callable
from math import inf
from statistics import median
from time import perf_counter
from typing import NamedTuple

from arena.host.net.connection import Connection
from arena.host.net.dial import DialledServer
from arena.host.table import Table
from arena.lab.check import mischief
from arena.lab.check.bench import Bench, Showing
from arena.lab.check.mischief import Write

# Game time, which lockstep goes through far faster than the clock.
_LONG_SECONDS = 3
_SHORT_SECONDS = 1
# The clock's.
_PAUSE_SECONDS = 2
_WHOLE_GAME_SECONDS = 2
_RETURN_SECONDS = 3

_PAUSE_TICK = 5
_HABIT = 10  # a bot that answered this many states in a row means to answer them all


class Trial(NamedTuple):
    title: str
    run: Callable[[Bench], Awaitable[None]]
    cure: str = ""
    suits: Callable[[Bench], bool] = lambda first: True


async def answers(bench: Bench) -> None:
    await bench.join()
    joined_at = perf_counter()
    showing = await bench.play(_LONG_SECONDS)
    if not showing.response_seconds and bench.contact.heard_at < joined_at:
        bench.end(f"It answered none of {showing.asked} states. Does it flush what it writes?")
    if showing.stalled_after is not None and showing.stalled_after < _HABIT:
        bench.steady = False
        bench.advise(
            f"It left state {showing.stalled_after + 1} unanswered for {bench.subject.deadline:g} s, so "
            "arena match plays it in real time. Answer every state, and it runs at full speed."
        )
        return
    _end_if_stalled(bench, showing)
    if (typical := median(showing.response_seconds)) > showing.seconds_a_state:
        bench.fault(
            f"It is too slow for real time: an answer takes {typical * 1000:.0f} ms, and a state comes "
            f"every {showing.seconds_a_state * 1000:.0f} ms. Think less, and set TCP_NODELAY."
        )


async def _real_time(bench: Bench) -> None:
    await bench.join()
    limit = bench.subject.game.messages_a_second
    await bench.play(_LONG_SECONDS if limit else _SHORT_SECONDS, real_time=True)


async def _split(bench: Bench) -> None:
    await bench.join()
    _meddle(bench, mischief.splitting)
    await _play_briefly(bench)


async def _split_requests(bench: Bench) -> None:
    async with mischief.relay(mischief.splitting) as divert:
        venue, dial = bench.launch.venue, bench.launch.venue.dial
        venue.dial = lambda address, port: dial(*divert(address, port))  # type: ignore[method-assign]
        await bench.join()
        await _play_briefly(bench)


async def _joined(bench: Bench) -> None:
    await bench.join()
    _meddle(bench, mischief.joining)
    await _play_briefly(bench, real_time=True)


async def _unknown_types(bench: Bench) -> None:
    await bench.join()
    _meddle(bench, mischief.separating)
    _rewrite(bench, lambda data: [data, bench.subject.game.unknown_message])
    await _play_briefly(bench)


async def _unknown_keys(bench: Bench) -> None:
    await bench.join()
    _rewrite(bench, lambda data: [mischief.with_unknown_key(data)])
    await _play_briefly(bench)


async def _pause(bench: Bench) -> None:
    def pause_once(table: Table) -> None:
        if table.match.ticks == _PAUSE_TICK:
            table.pause(True)
            asyncio.get_running_loop().call_later(_PAUSE_SECONDS, table.pause, False)

    await bench.join()
    await _play_briefly(bench, meddle=pause_once)


async def _second_game(bench: Bench) -> None:
    def stop_in_time(table: Table) -> None:
        played = table.match.ticks * table.match.setup.settings.tick_seconds
        # However slow the machine, a bot in lockstep gets further than in the first trial.
        if perf_counter() > until and (played > _LONG_SECONDS + _SHORT_SECONDS or not bench.steady):
            bench.stop(table)

    await bench.join()
    until = perf_counter() + _WHOLE_GAME_SECONDS
    _end_if_stalled(bench, await bench.play(inf, "during its first game", meddle=stop_in_time))
    if not bench.complaints:
        bench.cure = "When a game ends, start afresh and stay for the next."
    if not await bench.is_back(_RETURN_SECONDS):
        await bench.end_if_gone("at the end of its first game")
        bench.end(f"It did not join again within {_RETURN_SECONDS} s of its first game's end.")
    await _play_briefly(bench, "by its second game")


async def _play_briefly(
    bench: Bench,
    when: str = "during the game",
    *,
    real_time: bool = False,
    meddle: Callable[[Table], None] = lambda _: None,
) -> None:
    showing = await bench.play(_SHORT_SECONDS, when, real_time=real_time, meddle=meddle)
    _end_if_stalled(bench, showing)
    if bench.steady and showing.asked and not showing.response_seconds:
        bench.end(f"It answered none of {showing.asked} states.")


def _end_if_stalled(bench: Bench, showing: Showing) -> None:
    if showing.stalled_after is not None:
        bench.end(f"It did not answer state {showing.stalled_after + 1} within {bench.subject.deadline:g} s.")


def _meddle(bench: Bench, meddle: Callable[[Write], Write]) -> None:
    """With the bytes on their way to the bot."""
    connection = bench.contact
    assert isinstance(connection, Connection)
    write = connection.write
    connection.write = meddle(lambda data: None if connection.closed else write(data))


def _rewrite(bench: Bench, rewrite: Callable[[bytes], list[bytes]]) -> None:
    """Send these messages in place of each."""
    contact = bench.contact
    if isinstance(contact, DialledServer):
        call = contact.call
        contact.call = lambda method, path, body, done: call(  # type: ignore[method-assign]
            method, path, body and b"".join(rewrite(body)), done
        )
    else:
        assert isinstance(contact, Connection)
        put = contact.put

        def send_rewritten(data: bytes) -> None:
            for message in rewrite(data):
                put(message)

        contact.put = send_rewritten  # type: ignore[method-assign]


def _gets_json(first: Bench) -> bool:
    return any(direction == "sent" and b'{"' in data for direction, data in first.contact.lines)


_SPLIT = Trial(
    "Reads messages that come in pieces",
    _split,
    "One read may bring part of a message: keep reading until it is whole.",
    lambda first: not first.is_server,
)
LATER_TRIALS = (
    Trial("Plays in real time, within the limits", _real_time, "The game's page lists its limits."),
    _SPLIT,
    _SPLIT._replace(run=_split_requests, suits=lambda first: first.is_server),
    Trial(
        "Reads messages that come together",
        _joined,
        "One read may bring several messages: take them apart.",
        lambda first: not first.is_server,
    ),
    Trial(
        "Skips unknown messages",
        _unknown_types,
        "Pass over a message of a type that you do not know.",
        lambda first: bool(first.subject.game.unknown_message),
    ),
    Trial("Ignores unknown keys", _unknown_keys, "Party levels add keys: let them be.", _gets_json),
    Trial("Waits through a pause", _pause, "A pause can last for ever: read without a timeout."),
    Trial("Plays a long game, then another", _second_game),
)
