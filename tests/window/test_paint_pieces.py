import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.looks import BOTS_FACE, CHARACTERS, PEOPLES_FACES
from arena.engine.palette import SEATS
from arena.store.paths import ASSETS
from arena.window.paint import art, badge, halo, portrait, rounded
from arena.window.paint.cache import cached
from arena.window.paint.light import flash, glow
from arena.window.paint.outlines import confined


def test_each_seats_badge_has_an_outline_of_its_own():
    masks = [pygame.surfarray.array_alpha(badge(seat, "#ffffff", 40)) > 128 for seat in range(len(SEATS))]
    assert min((one != other).sum() for at, one in enumerate(masks) for other in masks[:at]) > 40


@given(st.integers(1, 200), st.integers(1, 200), st.integers(0, 120), st.sampled_from([None, "#ff0000"]))
def test_a_panel_has_the_size_asked_for_and_is_symmetrical(width, height, radius, edge):
    panel = rounded((width, height), radius, "#0000ff", edge)
    cover = pygame.surfarray.array_alpha(panel).astype(int)
    assert panel.size == (width, height)
    assert abs(cover - cover[::-1, ::-1]).max() < 64


def test_a_panel_has_an_edge_a_fill_and_clear_corners():
    panel = rounded((300, 80), 12, "#0000ff", "#ff0000")
    assert panel.get_at((150, 0)) == panel.get_at((299, 40)) == pygame.Color("#ff0000")
    assert panel.get_at((150, 40)) == pygame.Color("#0000ff")
    assert panel.get_at((0, 0)).a == panel.get_at((299, 79)).a == 0


def test_a_halo_falls_to_black_at_its_rim():
    reds = pygame.surfarray.array_red(halo(50, "#ff0000"))[50, 50:].tolist()
    assert reds == sorted(reds, reverse=True) and reds[0] > 100 and reds[-1] == 0


@pytest.mark.parametrize("folder", sorted(path.name for path in (ASSETS / "art").iterdir()))
def test_every_drawing_shows_at_the_width_asked_for(folder):
    for path in (ASSETS / "art" / folder).glob("*.svg"):
        image = art(f"{folder}/{path.stem}", 64, "#00ff00")
        assert image.width == pytest.approx(64, abs=1) and image.get_bounding_rect(), path.name


def test_every_face_is_a_drawing_of_its_own_in_its_players_colour():
    names = [*PEOPLES_FACES, BOTS_FACE, *(name.lower() for name in CHARACTERS.values())]
    assert {path.stem for path in (ASSETS / "art" / "faces").iterdir()} == set(names)
    faces = [portrait(f"faces/{name}", 0, "#00ff00", 24) for name in names]
    assert len({pygame.image.tobytes(face, "RGBA") for face in faces}) == len(names)
    assert all(
        art(f"faces/{name}", 64, "#00ff00").get_view().raw.count(b"\0\xff\0\xff") > 400 for name in names
    )


def test_a_cache_forgets_the_least_recently_used_past_its_bytes():
    made = []

    @cached(megabytes=1)
    def surface(name):
        made.append(name)
        return pygame.Surface((320, 320))

    for name in "abacab":
        surface(name)
    assert made == list("abcb")


@pytest.mark.parametrize("place", [(100, 100), (3, 190), (-500, 0)])
def test_a_flash_looks_like_a_glow_wherever_it_is(place):
    pictures = [pygame.Surface((200, 200), depth=32) for _ in range(2)]
    for shine, picture in zip((glow, flash), pictures, strict=True):
        shine(picture, *place, 64, "#ff8040a0")
    glowing, flashing = (pygame.surfarray.array3d(picture).astype(int) for picture in pictures)
    assert abs(glowing - flashing).max() <= 1
    assert flashing.any() == (place[0] > 0)


def area(outline):
    return np.vdot(outline, np.roll(outline, -1)).imag / 2


@given(st.lists(st.builds(complex, st.integers(-99, 199), st.integers(-99, 199)), min_size=3, max_size=9))
def test_the_parts_of_an_outline_in_two_frames_add_up_to_the_whole(points):
    outline, frames = np.array(points), [pygame.Rect(left, -100, 150, 300) for left in (-100, 50)]
    parts = [confined(outline, frame, closed=True) for frame in frames]
    assert sum(map(area, parts)) == pytest.approx(area(outline), abs=1e-6)
    for closed in (True, False):
        inside = confined(outline, pygame.Rect(0, 0, 100, 100), closed=closed)
        assert (abs(inside.view(float) - 50) <= 50 + 1e-6).all()
