"""A bot's manifest as people really write it, and which of its files someone has saved."""

import os
import time

import pytest

from arena.engine.errors import Refusal
from arena.games import find_game
from arena.store.bots import read_bot
from arena.store.levels import find_level, read_level
from arena.store.sources import Sources

HEAD = 'name = "ace"\r\ngame = "orbit"\r\n'


def bot_with(folder, line, file="bot.toml"):
    (folder / file).write_bytes((HEAD + line).encode())
    return read_bot(folder)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (r'command = ".\target\release\bot.exe"', "backslash"),
        (r'command = "C:\Users\ann\bot.exe {port}"', "backslash"),
        (r'command = "node src\new.js"', "backslash"),
        (r'command = ["java", "-jar", "build\bot.jar"]', "backslash"),
        ('command = "x"\nBuild = ".\\build.bat"', "Build: between double quotes"),
        ("command = \u201cpython bot.py\u201d", "line 3 has curly quotes"),
        ('command = "python bot.py\u201d\r\n', "line 3 has curly quotes"),
        ('command = "python bot.py\u201d', "line 3 has curly quotes"),
        ('command = "python \u201cmy bot.py\u201d"', "curly quotes"),
    ],
)
def test_a_manifest_that_cannot_mean_what_it_says_names_the_cause(tmp_path, line, cause):
    with pytest.raises(Refusal, match=cause):
        bot_with(tmp_path, line)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"command = '.\target\bot.exe'", (r".\target\bot.exe",)),
        (r'command = ".\\target\\bot.exe \"a b\""  # not .\target', (r".\target\bot.exe", "a b")),
        (r'command = ["python", "-c", "import a\nimport b"]', ("python", "-c", "import a\nimport b")),
        (r"""command = ["run", '.\bot.exe']""", ("run", r".\bot.exe")),
        ('command = "run ann\u2019s.py"  # \u201cquoted\u201d', ("run", "ann\u2019s.py")),
    ],
)
def test_backslashes_and_curly_quotes_that_are_meant_stay(tmp_path, line, words):
    assert bot_with(tmp_path, line).command == words


@pytest.mark.parametrize(
    "command",
    ['"{Python} {NAME} {Host}:{PORT} ${PORT}"', '["{Python}", "{NAME}", "{Host}:{PORT}", "${PORT}"]'],
)
def test_a_placeholder_may_have_capitals_and_a_shells_variable_is_not_one(tmp_path, command):
    bot = bot_with(tmp_path, f"command = {command}\nbuild = {command}")
    assert bot.command == bot.build == ("{python}", "{name}", "{host}:{port}", "${PORT}")


def test_a_hidden_txt_is_named_for_a_bot_and_for_a_level_and_so_are_a_levels_curly_quotes(tmp_path):
    with pytest.raises(Refusal, match=r"Bot\.toml\.txt must be renamed to bot\.toml"):
        bot_with(tmp_path, 'command = "x"', "Bot.toml.txt")
    level = tmp_path / "levels" / "orbit" / "mine.toml.txt"
    level.parent.mkdir(parents=True)
    level.write_text("version = 1\ntitle = \u201cMine\u201d\n", encoding="utf-8")
    with pytest.raises(Refusal, match=r"renamed to mine\.toml"):
        find_level(find_game("orbit"), "mine", tmp_path)
    with pytest.raises(Refusal, match="line 2 has curly quotes"):
        read_level(find_game("orbit"), level)


@pytest.fixture
def running(tmp_path):
    """(write, saved), for a bot that has played two games, and rewrote two files."""
    folder = tmp_path / "ace"

    def write(name, text, date=None):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        if date:
            os.utime(folder / name, (date, date))

    for name in (
        "bot.py",
        "src/deep.rs",
        "../shared.py",
        "weights.json",
        "scores.csv",
        "state.json",
        "log.txt",
    ):
        write(name, "1")
    write("result.txt", "1")
    write("bot.jar", "1" * 2_000_000)
    write("future.py", "1", time.time() + 3600)
    write("target/CACHEDIR.TAG", "")
    bot = bot_with(folder, 'command = "python ../shared.py"')
    sources = Sources.of(bot)
    write("result.txt", "1", 1e9)
    for text in "23":
        write("state.json", text)
        assert not sources.saved_file(bot, after_new_run=True)
    return write, lambda: sources.saved_file(bot, after_new_run=True)


@pytest.mark.parametrize("date", [None, 1e9])
@pytest.mark.parametrize(
    "name", ["bot.py", "src/deep.rs", "../shared.py", "weights.json", "new.py", "bot.toml"]
)
def test_a_save_is_noticed_whatever_its_date_until_it_is_undone(running, name, date):
    write, saved = running
    write(name, "12", date)
    assert saved() == saved() == os.path.normpath(name)
    write(name, "1")
    assert bool(saved()) == (name in ("new.py", "bot.toml"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("log.txt", "2"),
        ("logs/7.json", "2"),
        ("scores.csv", "12"),
        ("state.json", "4"),
        ("result.txt", "2"),
        ("game-2.json", "2"),
        ("target/made.rs", "2"),
        ("bot.py", "1"),
    ],
)
def test_what_a_bot_writes_and_a_save_that_changes_nothing_make_no_new_version(running, name, text):
    write, saved = running
    write(name, text)
    assert not saved()


def test_a_large_program_that_has_grown_is_no_log(running):
    write, saved = running
    write("bot.jar", "1" * 2_000_001)
    assert saved() == "bot.jar"


@pytest.mark.parametrize("name", ["settings.json", "new.py"])
def test_a_save_during_the_first_game_is_noticed_once_the_next_leaves_the_file_alone(tmp_path, name):
    (tmp_path / "settings.json").write_text("1")
    bot = bot_with(tmp_path, 'command = "x"')
    sources = Sources.of(bot)
    (tmp_path / name).write_text("2")
    found = [sources.saved_file(bot, after_new_run=is_new) for is_new in (True, False, True, False)]
    assert found == ["", "", name, name]


def test_a_program_counts_even_if_it_is_named_like_output(tmp_path):
    (tmp_path / "a.out").write_text("1")
    bot = bot_with(tmp_path, 'command = "./a.out"')
    sources = Sources.of(bot)
    (tmp_path / "a.out").write_text("2")
    assert sources.saved_file(bot, after_new_run=True) == "a.out"
