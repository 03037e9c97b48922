import json
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from arena.engine.errors import Refusal
from arena.store.preferences import FILE_NAME, KEYBOARDS, Keys, Preferences, PreferencesFile

QUIET = Preferences(volume=10)
FREE_KEYS = st.sampled_from([*string.ascii_uppercase.replace("P", ""), "Up", "m"])
REBINDINGS = st.tuples(st.integers(0, KEYBOARDS - 1), st.sampled_from(Keys.__struct_fields__), FREE_KEYS)


def test_the_first_player_has_the_arrows_with_m_comma_and_period():
    bindings = [Preferences().binding(key) for key in ("Up", "M", ",", ".")]
    assert bindings == [(0, "up"), (0, "a"), (0, "b"), (0, "c")]


@given(st.lists(REBINDINGS, max_size=12))
def test_no_rebinding_makes_two_buttons_share_a_key(rebindings):
    preferences = Preferences()
    for slot, button, key in rebindings:
        preferences = preferences.rebound(slot, button, key)
        assert preferences.binding(key) == (slot, button)
    assert len({key.lower() for keys in preferences.keys for key in keys.by_button().values()}) == 28


def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b'\xef\xbb\xbf{\r\n"Version": 1,\r\n\r\n"VOLUME": 10}\r\n')
    assert PreferencesFile(tmp_path).preferences == QUIET


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe", b"[]", b'{"volume": 900}', b'{"names": ["a"]}', b"[" * 5000, b'{"vol']
)
def test_a_damaged_file_is_reported_and_kept(tmp_path, content):
    for number in (1, 2):
        (tmp_path / FILE_NAME).write_bytes(content)
        file = PreferencesFile(tmp_path)
        assert FILE_NAME in file.problem
        file.save(QUIET)
        assert (tmp_path / f"preferences.damaged-{number}.json").read_bytes() == content
    assert PreferencesFile(tmp_path).preferences == QUIET


@pytest.mark.parametrize("key", ["version", "Version"])
def test_a_newer_file_is_never_touched(tmp_path, key):
    newer = json.dumps({key: 2, "theme": "dawn"})
    (tmp_path / FILE_NAME).write_text(newer, encoding="utf-8")
    file = PreferencesFile(tmp_path)
    file.save(QUIET)
    assert "newer" in file.problem
    assert file.preferences == QUIET
    assert (tmp_path / FILE_NAME).read_text(encoding="utf-8") == newer


def test_settings_that_cannot_be_saved_still_apply(tmp_path):
    (tmp_path / "data").write_bytes(b"")
    file = PreferencesFile(tmp_path / "data")
    with pytest.raises(Refusal, match="could not be saved"):
        file.save(QUIET)
    assert file.preferences == QUIET


def test_what_is_changed_on_the_settings_page_applies_and_is_saved(window, tmp_path):
    window.click("Settings")
    window.keys("left")
    assert window.shell.speaker.volume == 0.6
    window.choose_by_keys("mute", "calm", "name 1")
    window.type("李 <b>x</b>!")
    window.keys("backspace", "return")
    window.choose_by_keys("key 1 a")
    window.keys("p", "m")  # P pauses, so it is refused; M was the first player's
    assert window.shell.speaker.volume == 0
    expected = Preferences(volume=60, muted=True, reduced_motion=True).renamed(1, "李 <b>x</b>")
    first, second, *others = expected.keys
    expected = replace(expected, keys=(replace(first, a="Z"), replace(second, a="M"), *others))
    assert PreferencesFile(tmp_path).preferences == expected
    window.keys("escape")
    window.click("orbit")
    window.keys("m")
    window.wait_for_seats("orbit", "Player 1", "李 <b>x</b>")


def test_f11_switches_fullscreen_and_is_remembered(window, tmp_path):
    window.keys("f11")
    window.until(lambda: window.app.display.fullscreen)
    assert PreferencesFile(tmp_path).preferences.fullscreen
