import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import Refusal
from arena.games.bomber import GAME
from arena.games.bomber.level import read_bmap
from arena.games.bomber.maps import read_map
from arena.store.levels import read_level
from tests.games.bomber.helpers import Play
from tests.support.play import setup_for

CLEAN = "#####\n#7 .#\n#. 2#\n#####\n"
TOML = 'version = 1\ntitle = "T"\nmap = "#1 2#"\n'


def load(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return read_level(GAME, folder / name)


@pytest.mark.parametrize(("name", "players"), [("solo", 1), ("duel", 2), ("quad", 4), ("royale", 8)])
def test_a_classic_map_takes_exactly_its_spawns(name, players):
    assert list(setup_for("bomber", name).level.seats) == [players]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.strip(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        f"\n{CLEAN} \n\n",
        CLEAN.replace("\n", " \n"),
    ],
)
def test_a_map_reads_the_same_however_it_is_saved_with_spawns_in_reading_order(tmp_path, text):
    layout = read_map(load(tmp_path, "Mine.BMAP", text).map)
    assert layout.rows == ("#####", "#  .#", "#.  #", "#####")
    assert layout.spawns == ((1, 1), (3, 2))


def test_in_a_toml_map_the_digits_give_the_order(tmp_path):
    assert read_map(load(tmp_path, "t.toml", TOML.replace("1 2", "2 1")).map).spawns == ((3, 0), (1, 0))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the map is empty"),
        ("###\n# #\n###", "no spawn; put a digit"),
        ("\n####\n#0o#\n####", "line 3 of the map has 'o' in column 3; use '#' for a wall"),
        ("####\n#0\t#\n####", r"line 2 of the map has '\\t' in column 3"),
        ("###\n#0 #\n####", "line 1 of the map has 3 cells; make it 4 long"),
        ("0" * 102, "at most 101 each way"),
        ("0" * 65, "keep at most 64"),
    ],
)
def test_a_bad_map_is_refused_with_the_line_and_the_fix(tmp_path, text, message):
    with pytest.raises(Refusal, match=f"bad.bmap: .*{message}"):
        load(tmp_path, "bad.bmap", text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TOML + "[sliding]\nglide = nan", "sliding.glide"),
        (TOML + "[sliding]\nbounce = 1.5", "sliding.bounce"),
        (TOML + "[start]\nlives = 0", "start.lives"),
        (TOML + "[power_ups]\nbomb = 0\nreach = 0\nkick = 0\nlife = 0", "raise one of"),
        (TOML + "[random_map]", "either a `map` or"),
        (TOML + "fewest_players = 3", "the map takes 2"),
        (TOML.replace("1 2", "1" + "o" * 65), "65 barrels"),
    ],
)
def test_a_bad_party_level_is_refused_with_its_key(tmp_path, text, message):
    with pytest.raises(Refusal, match=message):
        load(tmp_path, "bad.toml", text)


@given(st.lists(st.text("#. 07", min_size=3, max_size=3) | st.text(max_size=4), max_size=4))
def test_any_text_is_refused_or_playable(rows):
    level = None
    with contextlib.suppress(ValueError):
        level = read_bmap("any", "\n".join(rows))
    if level:
        assert Play(level).run(95, {0: "drop, move SE"}).told("boom")
