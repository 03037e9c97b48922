"""The cases that a bot is put through."""

import asyncio
from collections.abc import Awaitable, Callable
from math import inf
from statistics import median
from time import perf_counter
from typing import NamedTuple

from arena.host.live_match import LiveMatch
from arena.host.net.connection import Connection
from arena.host.net.dial import DialledServer
from arena.lab.check import mischief
from arena.lab.check.mischief import Write
from arena.lab.check.trial_run import Performance, TrialRun

# Game time, which lockstep goes through far faster than the clock.
_LONG_SECONDS = 3
_SHORT_SECONDS = 1
_HURRIED_SECONDS = 4
# The clock's.
_PAUSE_SECONDS = 2
_WHOLE_GAME_SECONDS = 2
_RETURN_SECONDS = 3

_PAUSE_TICK = 5
_HABIT = 10  # a bot that answered this many states in a row means to answer them all


class Trial(NamedTuple):
    title: str
    run: Callable[[TrialRun], Awaitable[None]]
    cure: str = ""
    suits: Callable[[TrialRun], bool] = lambda first: True


async def answers(run: TrialRun) -> None:
    await run.join()
    joined_at = perf_counter()
    performance = await run.play(_LONG_SECONDS)
    if not performance.response_seconds and run.contact.heard_at < joined_at:
        run.end(f"It answered none of {performance.asked} states. Does it flush what it writes?")
    if performance.stalled_after is not None and performance.stalled_after < _HABIT:
        run.steady = False
        run.advise(
            f"It left state {performance.stalled_after + 1} unanswered for {run.subject.deadline:g} s, so "
            "arena match plays it in real time. Answer every state, and it runs flat out."
        )
        return
    _end_if_stalled(run, performance)
    if (typical := median(performance.response_seconds)) > performance.seconds_a_state:
        run.fault(
            f"It is too slow for real time: an answer takes {typical * 1000:.0f} ms, and a state comes "
            f"every {performance.seconds_a_state * 1000:.0f} ms. Think less, and set TCP_NODELAY."
        )


async def _real_time(run: TrialRun) -> None:
    await run.join()
    limit = run.subject.game.messages_a_second
    heard_at: list[float] = []
    await run.play(
        _LONG_SECONDS if limit else _SHORT_SECONDS,
        real_time=True,
        meddle=lambda _: heard_at.append(run.contact.heard_at),
    )
    if run.steady and heard_at and heard_at[0] == heard_at[-1]:
        run.advise("It sent nothing at all. Does it wait for a line that only lockstep sends?")


async def _split(run: TrialRun) -> None:
    await run.join()
    _meddle(run, mischief.splitting)
    await _play_briefly(run)


async def _split_requests(run: TrialRun) -> None:
    async with mischief.relay(mischief.splitting) as divert:
        host, dial = run.launch.host, run.launch.host.dial
        host.dial = lambda address, port: dial(*divert(address, port))  # type: ignore[method-assign]
        await run.join()
        await _play_briefly(run)


async def _joined(run: TrialRun) -> None:
    await run.join()
    _meddle(run, mischief.joining)
    await _play_briefly(run, real_time=True)


async def _unknown_types(run: TrialRun) -> None:
    await run.join()
    _meddle(run, mischief.separating)
    _rewrite(run, lambda data: [data, run.subject.game.unknown_message])
    await _play_briefly(run)


async def _unknown_keys(run: TrialRun) -> None:
    await run.join()
    _rewrite(run, lambda data: [mischief.with_unknown_key(data)])
    await _play_briefly(run)


async def _pause(run: TrialRun) -> None:
    def pause_once(live: LiveMatch) -> None:
        if live.match.ticks == _PAUSE_TICK:
            live.pause(True)
            asyncio.get_running_loop().call_later(_PAUSE_SECONDS, live.pause, False)

    await run.join()
    await _play_briefly(run, meddle=pause_once)


async def _late_messages(run: TrialRun) -> None:
    await run.join()
    _end_if_stalled(run, await run.play(_HURRIED_SECONDS, hurried=True))


async def _second_game(run: TrialRun) -> None:
    def stop_in_time(live: LiveMatch) -> None:
        played = live.match.ticks * live.match.setup.settings.tick_seconds
        # However slow the machine, a bot in lockstep gets further than in the first trial.
        if perf_counter() > until and (played > _LONG_SECONDS + _SHORT_SECONDS or not run.steady):
            run.stop(live)

    await run.join()
    until = perf_counter() + _WHOLE_GAME_SECONDS
    _end_if_stalled(run, await run.play(inf, "during its first game", meddle=stop_in_time))
    if not run.complaints:
        run.cure = "When a game ends, start afresh and stay for the next."
    if not await run.is_back(_RETURN_SECONDS):
        await run.end_if_gone("at the end of its first game")
        run.end(f"It did not join again within {_RETURN_SECONDS} s of its first game's end.")
    await _play_briefly(run, "by its second game")


async def _play_briefly(
    run: TrialRun,
    when: str = "during the game",
    *,
    real_time: bool = False,
    meddle: Callable[[LiveMatch], None] = lambda _: None,
) -> None:
    performance = await run.play(_SHORT_SECONDS, when, real_time=real_time, meddle=meddle)
    _end_if_stalled(run, performance)
    if run.steady and performance.asked and not performance.response_seconds:
        run.end(f"It answered none of {performance.asked} states.")


def _end_if_stalled(run: TrialRun, performance: Performance) -> None:
    if performance.stalled_after is not None:
        run.end(f"It did not answer state {performance.stalled_after + 1} within {run.subject.deadline:g} s.")


def _meddle(run: TrialRun, meddle: Callable[[Write], Write]) -> None:
    """With the bytes on their way to the bot."""
    connection = run.contact
    assert isinstance(connection, Connection)
    write = connection.write
    connection.write = meddle(lambda data: None if connection.closed else write(data))


def _rewrite(run: TrialRun, rewrite: Callable[[bytes], list[bytes]]) -> None:
    """Send these messages in place of each."""
    contact = run.contact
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


def _gets_json(first: TrialRun) -> bool:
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
    Trial(
        "Reads messages that come late in a game",
        _late_messages,
        "The game's page lists every message.",
        lambda first: bool(first.subject.game.hurried_level),
    ),
    Trial("Waits through a pause", _pause, "A pause can last for ever: read without a timeout."),
    Trial("Plays a long game, then another", _second_game),
)
