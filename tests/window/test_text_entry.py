"""Editing a line of text, by keys, mouse and gamepad."""

import pytest

from arena.window.pages.questions import ask_name
from arena.window.pages.text_entry import BLANK, TextEntry


@pytest.fixture
def entered(window):
    """What a field that opens on "abcd", with room for 300 characters, is left with."""
    texts = []
    window.shell.open(TextEntry(window.shell, "Words", "abcd", texts.append, limit=300))
    window.app.frame()
    return texts


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ([], "X"),
        (["delete"], "X"),
        (["right"], "abcdX"),
        (["left", "left"], "abXcd"),
        (["home", "left", "backspace", "delete"], "Xbcd"),
        (["home", "right", "right", "backspace"], "aXcd"),
        (["home", "end", "delete"], "abcdX"),
    ],
)
def test_keys_move_the_caret_and_erase_on_either_side_of_it(window, entered, keys, text):
    window.keys(*keys)
    window.type("X")
    window.keys("return")
    assert entered == [text]


def test_a_click_places_the_caret(window, entered):
    for across, letter in ((0.01, "<"), (0.9, ">")):
        window.click("field", across=across)
        window.type(letter)
    window.keys("return")
    assert entered == ["<abcd>"]


def test_a_long_line_scrolls_to_its_caret_and_takes_no_more_than_fits(window, entered):
    window.type("w" * 298)
    window.click("field", across=0.01)
    assert 250 < window.page.line.caret < 298
    window.keys("home")
    window.type("abc")
    window.keys("return")
    assert entered == ["ab" + "w" * 298]


def test_a_gamepads_shoulders_move_the_caret(window, entered):
    window.pad("leftshoulder", "leftshoulder", "leftshoulder", "rightshoulder", "y")
    window.choose_by_pad("z", "done")
    assert entered == ["azcd"]


@pytest.mark.parametrize("name", ["   ", "\u200b\u200d", "\u3164 "])
def test_a_name_that_cannot_be_seen_is_refused_in_plain_words(window, name):
    ask_name(window.shell, 0)
    window.type(name)
    window.keys("return")
    assert (window.page.title, window.page.problem) == ("Your name", BLANK)
    assert window.shell.preferences.names[0] == "Player 1"
