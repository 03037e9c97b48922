"""`arena check`, on bots that each have one fault."""

import asyncio
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.lab.check import mischief
from arena.store.starters import write_starter
from tests.support.folders import arena, orbit_bot, processes_in
from tests.support.host import PATIENCE

LINES = 'link.makefile(encoding="utf-8")'


def spoilt(parent, game, old, new):
    """A starter with one change."""
    folder = write_starter(game, "spoilt", "python", parent)
    code = (folder / "bot.py").read_text(encoding="utf-8")
    assert code.count(old) == 1
    (folder / "bot.py").write_text(code.replace(old, new), encoding="utf-8")
    return folder


def failures(tmp_path, game, bot, deadline=PATIENCE):
    """{a failed trial's title: what is said of it}"""
    report = arena(tmp_path, "check", game, bot, "--deadline", deadline, code=1).stdout
    assert not processes_in(bot)
    return dict(re.findall(r"^FAIL +(.*)\n((?: .*\n)*)", report, re.M))


@pytest.mark.parametrize(
    ("game", "old", "new", "trial", "words"),
    [
        (
            "orbit",
            LINES,
            '(line for data in iter(lambda: link.recv(1 << 20), b"") for line in data.splitlines())',
            "in pieces",
            "JSONDecodeError",
        ),
        (
            "boids",
            'world = json.loads(self.rfile.read(int(self.headers["Content-Length"])))',
            # It does not wait for the last byte.
            'body = self.rfile.read(int(self.headers["Content-Length"]) - 1); '
            "self.request.setblocking(False); body += self.rfile.read(1); self.request.setblocking(True); "
            "world = json.loads(body)",
            "in pieces",
            "keep reading",
        ),
        (
            "bomber",
            "game.hear(word, words)",
            'game.hear(word, words); assert word != "weather"',
            "unknown messages",
            "AssertionError",
        ),
        (
            "lander",
            "            settling |=",
            "            assert len(message) == 13\n            settling |=",
            "unknown keys",
            "AssertionError",
        ),
        ("bomber", 'if word == "idle":', 'if word == "idle" and not game:', "another", "did not join again"),
        (
            "pong",
            "            missiles += 1",
            '            missiles += 1\n        elif message["msgType"] == "gameIsOver":\n            return',
            "another",
            "game: it exited",  # at the end of the first or by the second, as its exit is noticed
        ),
    ],
    ids=["split lines", "split requests", "unknown type", "unknown key", "no second join", "early exit"],
)
def test_a_fault_fails_its_own_trial_and_no_other(tmp_path, game, old, new, trial, words):
    ((title, text),) = failures(tmp_path, game, spoilt(tmp_path, game, old, new)).items()
    assert trial in title
    assert words in text


@pytest.mark.parametrize(
    ("game", "old", "new", "trial", "words"),
    [
        (
            "orbit",
            LINES,
            'iter(lambda: link.recv(1 << 20), b"")',
            "Reads messages that come together",
            "Extra data",
        ),
        (
            "lander",
            "    for message in link:",
            '    for message in link:\n        link.link.settimeout(1.5 if "tick" in message else None)',
            "Waits through a pause",
            "without a timeout",
        ),
        (
            "pong",
            '{"msgType": "pass"}',
            '{"msgType": "changeDir", "data": 0}',
            "Plays in real time, within the limits",
            "limit of 20 messages in 2 s",
        ),
    ],
    ids=["joined lines", "timeout", "message limit"],
)
def test_a_fault_that_may_spoil_other_trials_too_fails_its_own(tmp_path, game, old, new, trial, words):
    assert words in failures(tmp_path, game, spoilt(tmp_path, game, old, new))[trial]


@pytest.mark.parametrize(
    ("habit", "words"),
    [
        ({"before": "import no_such_module"}, ("never joined", "did not connect", "No module named")),
        (
            {"each_state": "if states == 7: raise ValueError('my bug')"},
            ("exit code 1", "| ValueError: my bug"),
        ),
        ({"each_state": "move = 'FIRE'"}, ("unknown command 'FIRE'; expected",)),
        ({"each_state": "time.sleep(0.06)"}, ("too slow for real time", "every 50 ms")),
    ],
    ids=["never joins", "crash", "ignored line", "slow"],
)
def test_a_fault_in_plain_play_is_told_once(tmp_path, habit, words):
    (text,) = failures(tmp_path, "orbit", orbit_bot(tmp_path, "faulty", **habit)).values()
    assert all(text.count(each) == 1 for each in words), text


def test_a_fault_late_in_a_game_is_not_blamed_on_the_second(tmp_path):
    late = orbit_bot(tmp_path, "late", "move = 'FIRE' if states == 65 else 'PASS'")
    (text,) = failures(tmp_path, "orbit", late).values()
    assert "'FIRE'" in text
    assert "afresh" not in text


@pytest.mark.parametrize(
    ("each_state", "words"),
    [
        ("move = ''", "answered none of"),
        ("if states == 30: time.sleep(60)", "did not answer state 30 within"),
    ],
    ids=["mute", "hang"],
)
def test_missing_answers_are_a_fault(tmp_path, each_state, words):
    (text,) = failures(tmp_path, "orbit", orbit_bot(tmp_path, "silent", each_state), deadline=3).values()
    assert words in text


def test_a_bot_that_speaks_only_when_it_wants_a_change_passes_with_advice(tmp_path):
    bot = orbit_bot(tmp_path, "terse", "move = 'LEFT' if states % 3 == 0 else ''")
    assert "so arena match plays it in real time" in arena(tmp_path, "check", "orbit", bot).stdout


def test_a_house_bot_cannot_be_checked(tmp_path):
    assert "give a bot's folder" in arena(tmp_path, "check", "pong", "house:easy", code=22).stderr


@pytest.mark.parametrize("meddle", [mischief.splitting, mischief.separating, mischief.joining])
def test_mischief_changes_where_writes_end_and_never_the_bytes(meddle):
    messages, written = [b"x", b"ab", b'{"name":"\xc3\xa9"}\n'], []

    async def write_all():
        write = meddle(written.append)
        for message in messages:
            write(message)
        while sum(map(len, written)) < sum(map(len, messages)):
            await asyncio.sleep(0.01)

    asyncio.run(write_all())
    assert b"".join(written) == b"".join(messages)
    assert len(written) == {"splitting": 7, "separating": 3, "joining": 1}[meddle.__name__]


@given(st.lists(st.dictionaries(st.text("ab{\n"), st.text(), min_size=1)))
def test_an_unknown_key_leaves_the_rest_of_each_message_alone(messages):
    lines = mischief.with_unknown_key("".join(json.dumps(each) + "\n" for each in messages).encode())
    changed = [json.loads(line) for line in lines.splitlines()]
    assert all(each.pop("novelty") for each in changed)
    assert changed == messages
