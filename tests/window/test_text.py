import sys
from unittest.mock import Mock

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.window.fonts import font_files
from arena.window.text import render_text

WHITE = "#ffffff"


def ink(text, size=24, **options):
    surface = render_text(text, size, WHITE, **options)
    return surface.size, pygame.surfarray.array_alpha(surface).tobytes()


def test_the_two_weights_are_different_font_files():
    assert {file.is_file() for file in font_files()} == {True}
    assert ink("Arena", bold=True) != ink("Arena")


@pytest.mark.parametrize("pair", ["жя", "αω", "さく", "竜巻", "这们", "김하", "بم", "של", "აბ", "कख", "♥★"])
def test_each_script_has_letters_of_its_own_rather_than_empty_boxes(pair):
    assert len({ink(pair[0]), ink(pair[1]), ink("\U0010fff0")}) == 3


def installed(*families):
    return pytest.mark.skipif(not pygame.font.match_font(families), reason=f"needs the font {families[0]}")


needs_emoji = installed("Segoe UI Emoji" if sys.platform == "win32" else "Noto Color Emoji")


@pytest.mark.parametrize(
    "pair",
    [
        pytest.param("Աբ", marks=installed("DejaVu Sans", "Segoe UI")),
        pytest.param("กข", marks=installed("Noto Sans Thai", "Leelawadee UI")),
        pytest.param("கச", marks=installed("Noto Sans Tamil", "Nirmala UI")),
        pytest.param("🚀🐍", marks=needs_emoji),
    ],
)
def test_what_arenas_fonts_lack_comes_from_the_systems(pair):
    assert len({ink(pair[0]), ink(pair[1]), ink("\U0010fff0")}) == 3


def test_the_systems_fonts_are_not_listed_for_text_that_arenas_cover(monkeypatch):
    monkeypatch.setattr(pygame.font, "match_font", pytest.fail)
    assert render_text("Åsa 龍 → ю", 24, WHITE).width


def test_a_font_of_the_systems_that_cannot_be_drawn_leaves_a_box(monkeypatch):
    box, failure = ink("\U0010fff0"), Mock(side_effect=pygame.error("Couldn't find glyph"))
    tibetan, open_font = Mock(render=failure, size=failure, metrics=lambda _: [1, 2]), pygame.Font
    monkeypatch.setattr(pygame.font, "match_font", lambda name, bold=False: "TIBETAN" in name and "tibetan")
    monkeypatch.setattr(pygame, "Font", lambda path: tibetan if path.name == "tibetan" else open_font(path))
    assert ink("ཀ", max_width=500) == box
    assert failure.called


def test_indic_consonants_join():
    assert render_text("क्ष", 40, WHITE).width < 1.3 * render_text("क", 40, WHITE).width


@needs_emoji
@pytest.mark.parametrize("size", [12, 200])
def test_an_emoji_is_as_large_as_the_text(size):
    assert 0.8 * size < render_text("🚀", size, WHITE).width < 1.5 * size
    assert 3 * size < render_text("🚀" * 20, size, WHITE, max_width=5 * size).width <= 5 * size


def test_the_mark_that_asks_for_an_emoji_leaves_no_box():
    assert ink("♥\ufe0f") == ink("♥")


def test_every_script_has_the_same_line_height():
    assert len({render_text(text, 30, WHITE).height for text in ["", "a", "竜", "ب", "a竜ب"]}) == 1


def test_markup_is_shown_as_typed():
    assert render_text("<b>x</b>", 24, WHITE).width > 6 * render_text("x", 24, WHITE).width


def test_right_to_left_words_start_at_the_right():
    first, line = render_text("שלום", 24, WHITE), render_text("שלום עם", 24, WHITE)
    end = line.subsurface(first.get_rect(right=line.width))
    assert (pygame.surfarray.array_alpha(end) == pygame.surfarray.array_alpha(first)).all()


def test_only_text_that_is_too_long_ends_in_an_ellipsis():
    assert ink("abcdefghij", max_width=render_text("abcdefghij", 24, WHITE).width) == ink("abcdefghij")
    assert ink("abcdefghij", max_width=render_text("abc…", 24, WHITE).width) == ink("abc…")


def test_a_colours_alpha_makes_the_text_translucent():
    assert pygame.surfarray.array_alpha(render_text("I", 60, "#ffffff40")).max() == 0x40


@given(st.text(st.characters(exclude_categories=())), st.integers(-1, 60), st.integers(-5, 300))
def test_any_text_fits_the_width_that_it_is_given(text, size, width):
    assert render_text(text, size, WHITE, max_width=width).width <= max(0, width)


def test_text_looks_the_same_whatever_sizes_came_between():
    def each_size(sizes):
        render_text.cache_clear()
        return {size: ink("a竜", size) for size in sizes}

    assert each_size(range(10, 40)) == each_size(range(39, 9, -1))
    assert len(set(each_size(range(10, 40)).values())) == 30


def test_text_still_renders_after_pygame_is_restarted():
    before = ink("竜 one")
    pygame.quit()
    render_text.cache_clear()
    assert ink("竜 one") == before
