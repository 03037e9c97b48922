import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import Refusal
from arena.games import NAMES, find_game
from arena.store.levels import find_level, level_files, read_level
from arena.store.paths import LEVELS
from arena.store.textfile import MAX_FILE_BYTES
from tests.support.play import setup_for

FILES = sorted(LEVELS.glob("*/*.*"))
TOML_FILES = [path for path in FILES if path.suffix == ".toml"]
ORBIT = find_game("orbit")
NUMBER = re.compile(r"(?m)^[^#\"\n]*?[=\[,] ?(-?\d[\d_.]*)")


def read(original, text, folder):
    path = folder / original.name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_level(find_game(original.parent.name), path)


def label(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("path", FILES, ids=label)
def test_a_level_as_notepad_saves_it_loads_the_same(path, tmp_path):
    text = path.read_text(encoding="utf-8")
    saved = "\ufeff\r\n" + text.replace("\n", "\r\n") + "\r\n\r\n"
    assert read(path, saved, tmp_path) == read(path, text, tmp_path)


@pytest.mark.parametrize("path", TOML_FILES, ids=label)
def test_the_case_of_a_key_does_not_matter(path, tmp_path):
    text = path.read_text(encoding="utf-8")
    shouted = re.sub(r"(?m)^(\w+ =|\[+[\w.]+\]+)", lambda found: found[0].upper(), text)
    assert read(path, shouted, tmp_path) == read(path, text, tmp_path)


@pytest.mark.parametrize("bad", ["nan", "inf", "-inf", "1e300", "99999999999999999999"])
@pytest.mark.parametrize("path", TOML_FILES, ids=label)
def test_no_wild_number_gets_into_a_level(path, bad, tmp_path):
    text = path.read_text(encoding="utf-8")
    for number in NUMBER.finditer(text):
        with pytest.raises(Refusal, match=re.escape(path.name)):
            read(path, text[: number.start(1)] + bad + text[number.end(1) :], tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('version = 1\ntitel = "x"', "titel: unknown key; use title"),
        ('version = 2\ntitle = "x"', "version: 2 is not known; use 1"),
        ("version = 1", "add the missing key `title`"),
        ("version = 1\ntitle = 5", "title: expected text, got a whole number"),
        ("version = 1\ntitle = x", "line 2"),
        ('version = 1\ntitle = "x"\nTitle = "y"', "Title: this key is there twice"),
        ("version = 1".encode("utf-16"), "save it with the encoding UTF-8"),
        ("a = " + "[" * 5000, "nested"),
        ("#" * (MAX_FILE_BYTES + 1), "at most 256 KiB"),
    ],
    ids=range(9),
)
def test_a_bad_level_names_its_file_and_its_fault(text, message, tmp_path):
    with pytest.raises(Refusal, match=f"classic.toml: .*{re.escape(message)}"):
        read(LEVELS / "orbit" / "classic.toml", text, tmp_path)


@given(st.sampled_from(FILES), st.data())
def test_a_damaged_level_is_refused_or_builds_a_world(tmp_path, path, data):
    text = path.read_text(encoding="utf-8")
    start = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:start]
        + data.draw(st.text('0-.#=[]\n"9', max_size=3))
        + text[start + data.draw(st.integers(0, 30)) :]
    )
    with suppress(Refusal):
        seats = max(1, read(path, damaged, tmp_path).seats[0])
        world = find_game(path.parent.name).world(
            setup_for(path.parent.name, str(tmp_path / path.name), seats)
        )
        world.step([()] * seats)


def test_a_users_level_is_listed_and_never_hides_one_of_arenas(tmp_path):
    folder = tmp_path / "levels" / "orbit"
    folder.mkdir(parents=True)
    for name in ("Classic.toml", "Mine.TOML", "notes.txt"):
        (folder / name).touch()
    mine = {name: path.name for name, path in level_files(ORBIT, tmp_path).items() if path.parent == folder}
    assert mine == {"my-classic": "Classic.toml", "mine": "Mine.TOML"}
    assert find_level(ORBIT, "MINE", tmp_path) == folder / "Mine.TOML"


@pytest.mark.parametrize("name", NAMES)
def test_an_unknown_level_lists_the_known_ones(name, tmp_path):
    with pytest.raises(Refusal, match=find_game(name).default_level):
        find_level(find_game(name), "nowhere", tmp_path)
