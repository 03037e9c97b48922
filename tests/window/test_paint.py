"""What a scene's shapes look like. Without a HUD, a unit of this stage is two pixels."""

import math
import shutil

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from arena.engine.scene import (
    Box,
    Burst,
    Card,
    Cue,
    Disc,
    Gauge,
    Layer,
    Path,
    Rect,
    Scene,
    Sprite,
    Stage,
    Swarm,
    Tag,
    Text,
    Tiles,
)  # fmt: skip
from arena.link import Frame, Opening, PlayerInfo
from arena.window.paint import Picture, badge, sprites
from arena.window.paint.layout import arrange

BLACK, RED, GREEN, BLUE = "#000000", "#ff0000", "#00ff00", "#0000ff"
BOUNDS = Rect(0, 0, 200, 200)


@pytest.fixture(autouse=True)
def own_art(tmp_path, monkeypatch):
    """A bar twice as wide as high, with paint on its right half."""
    (tmp_path / "bar.svg").write_text(
        '<svg width="2" height="1" viewBox="0 0 2 1"><rect width="1" height="1" fill="#0000ff"/>'
        '<rect x="1" width="1" height="1" fill="#ff00ff"/></svg>',
        encoding="utf-8",
    )
    shutil.copytree(sprites.ART / "faces", tmp_path / "faces")  # drawings stay cached for later tests
    monkeypatch.setattr(sprites, "ART", tmp_path)


def picture_of(*, hud=False, calm=False, seats=2, bounds=BOUNDS, kind="bot", **stage):
    players = [
        PlayerInfo(seat, seat, f"name {seat}", kind, GREEN, seat, "faces/bot", True) for seat in range(seats)
    ]
    return Picture(
        Opening("", Stage(bounds=bounds, sky=(BLACK, BLACK), **stage), players), hud=hud, calm=calm
    )


def frame_of(*shapes, cues=(), cards=(), countdown=0, **scene):
    return Frame("", 0, 1.0, countdown, Scene(shapes=list(shapes), cards=list(cards), **scene), list(cues))


def drawn(picture, now=0.0, size=(400, 400)):
    surface = pygame.Surface(size)
    picture.draw(surface, now)
    return surface


def pixels(picture, now=0.0, size=(400, 400)):
    return pygame.surfarray.array3d(drawn(picture, now, size)).astype(int)


def shown(*shapes, **scene):
    picture = picture_of()
    picture.show(frame_of(*shapes, **scene), 0)
    return pixels(picture)


def middle(image, channel=0):
    """Of the light in one channel, in pixels."""
    light = image[:, :, channel]
    return [
        (light.sum(1 - axis) * (np.arange(light.shape[axis]) + 0.5)).sum() / light.sum() for axis in (0, 1)
    ]


def area(image, channel=0):
    return image[:, :, channel].sum() / 255


def darts(*poses):
    return np.array(poses, "<f4").tobytes()


@pytest.mark.parametrize("size", [8, 70], ids=["small", "large"])
@pytest.mark.parametrize("paint", [RED, "#ff000080"], ids=["opaque", "translucent"])
def test_shapes_have_their_true_place_and_area_and_soft_edges(size, paint):
    strength = pygame.Color(paint).a / 255
    at = {"x": 100, "y": 100, "paint": paint}
    diamond = [(100 - size, 100), (100, 100 - 0.7 * size), (100 + size, 100), (100, 100 + 0.7 * size)]
    for shape, units in [
        (Disc(radius=size, **at), math.pi * size**2),
        (Disc(radius=size, outline=4, **at), math.tau * size * 4),
        (Box(width=2 * size, height=size, corner=4, **at), 2 * size**2 - (4 - math.pi) * 16),
        (Box(width=2 * size, height=size, angle=0.5, **at), 2 * size**2),
        (Path(points=diamond, fill=paint), 1.4 * size**2),
        (Path(points=diamond[::-1], fill=paint), 1.4 * size**2),
        (
            Path(points=[(100 - size, 100 - size), (100 + size, 100 + size)], paint=paint, width=4),
            11.3 * size + 12,
        ),
    ]:
        image = shown(shape)
        assert middle(image) == pytest.approx([200, 200], abs=1), shape
        assert area(image) == pytest.approx(4 * units * strength, rel=0.1), shape
        assert image.max() == pytest.approx(255 * strength, abs=2), shape
        assert ((image > 20) & (image < 200 * strength)).any(), shape


@pytest.mark.parametrize("size", [40, 150])
def test_a_sprite_takes_its_seats_colour_and_turns_clockwise(size):
    image = shown(Sprite(x=100, y=100, art="bar", size=size, angle=math.pi / 2, paint=1))
    assert middle(image, 1) == pytest.approx([200, 200 + size / 2], abs=2)
    assert middle(image, 2) == pytest.approx([200, 200 - size / 2], abs=2)


def test_a_sprites_opacity_dims_it():
    assert shown(Sprite(x=100, y=100, art="bar", size=40, opacity=0.5)).max() == pytest.approx(128, abs=2)


@pytest.mark.parametrize("name", ["missing", "./bar"])
def test_art_that_is_unknown_or_named_by_a_path_shows_as_a_disc(name):
    image = shown(Sprite(x=100, y=100, art=name, size=40, paint=RED))
    assert area(image) == pytest.approx(math.pi * 40**2, rel=0.05)


def test_tiles_fill_their_squares_and_follow_changes():
    picture = picture_of(bounds=Rect(0, 0, 4, 4))
    for rows, expected in [(["#...", "...."], [25, 25]), (["....", "..#."], [225, 125])]:
        picture.show(frame_of(Tiles(rows=rows, art={"#": "bar"})), 0)
        image = pixels(picture)
        assert middle(image[:, :, 2:] - image[:, :, :1]) == pytest.approx(expected, abs=1)


def test_a_stage_is_fitted_whole_and_clips_its_shapes():
    picture = picture_of()
    picture.show(frame_of(Box(x=0, y=0, width=9000, height=9000, paint=RED)), 0)
    image = pixels(picture, size=(800, 400))
    assert area(image) == area(image[200:600]) == 400 * 400


def test_ground_that_runs_far_off_screen_fills_all_that_is_under_it():
    crest = [(x, 100 + 20 * (x % 200 == 0)) for x in range(-5000, 5001, 100)]
    image = shown(Path(points=[(-5000, 9000), *crest, (5000, 9000)], fill=RED))
    assert (image[:, 245:, 0] == 255).all() and not image[:, :195].any()


@pytest.mark.parametrize(
    ("key", "goal", "halfway"),
    [(1, 90, 70), (None, 90, 90), (1, 150, 150)],
    ids=["glides", "no key", "jumps"],
)
def test_a_keyed_shape_glides_unless_it_jumps(key, goal, halfway):
    picture = picture_of()
    for now, x in enumerate((50, goal)):
        picture.show(frame_of(Disc(x=x, y=100, key=key, radius=5, paint=RED)), now)
    assert middle(pixels(picture, 1.5))[0] == pytest.approx(2 * halfway, abs=1)
    assert middle(pixels(picture, 9))[0] == pytest.approx(2 * goal, abs=1)


def test_an_early_frame_makes_no_jerk():
    picture, disc = picture_of(), Disc(x=50, y=100, key=1, radius=5, paint=RED)
    picture.show(frame_of(disc), 0)
    picture.show(frame_of(replace(disc, x=90)), 1)
    before = pixels(picture, 1.5)
    picture.show(frame_of(replace(disc, x=130)), 1.5)
    assert (pixels(picture, 1.5) == before).all()


def test_an_angle_glides_the_short_way_round():
    picture = picture_of()
    for now, angle in enumerate((0.3, math.tau - 0.3)):
        picture.show(frame_of(Sprite(x=100, y=100, key=1, art="bar", size=40, angle=angle, paint=RED)), now)
    assert middle(pixels(picture, 1.5)) == pytest.approx([220, 200], abs=1)


def test_darts_glide_while_their_number_stays_the_same():
    picture = picture_of()
    for now, poses in enumerate([[(50, 100, 0)], [(90, 100, 0)], [(120, 100, 0)] * 2]):
        picture.show(frame_of(Swarm(key=0, darts=darts(*poses), size=6, paint=RED)), now)
        assert middle(pixels(picture, now + 0.5)) == pytest.approx([(100, 140, 240)[now], 200], abs=3)


def test_a_trail_follows_behind_outlives_its_shape_and_fades():
    picture = picture_of()
    for now, x in enumerate((50, 90)):
        picture.show(frame_of(Disc(x=x, y=100, key=1, radius=3, trail=2, paint=RED)), now)
    image = pixels(picture, 1.5)
    assert image[120, 200, 0] > 50 and not image[150:].any()
    picture.show(frame_of(), 2)
    assert pixels(picture, 2.2)[170, 200, 0] > pixels(picture, 2.2)[110, 200, 0] > 0
    assert not pixels(picture, 4.1).any()


@pytest.mark.parametrize("burst", Burst.__args__)
def test_a_burst_shows_around_its_place_and_ends(burst):
    picture = picture_of()
    picture.show(frame_of(cues=[Cue(burst=burst, size=20, x=60, y=140, paint=RED)]), 0)
    assert middle(pixels(picture, 0.15)) == pytest.approx([120, 280], abs=20)
    assert not pixels(picture, 2).any()


@pytest.mark.parametrize("calm", [False, True])
def test_the_field_shakes_unless_calm(calm):
    picture = picture_of(calm=calm)
    picture.show(frame_of(Disc(x=100, y=100, radius=5), cues=[Cue(shake=1)]), 0)
    assert (pixels(picture, 0.02) == pixels(picture, 5)).all() == calm


def test_the_camera_eases_and_far_layers_lag():
    layers = [
        Layer([Disc(x=1000, y=100, radius=5, paint=paint)], depth) for paint, depth in ((RED, 1), (BLUE, 0.5))
    ]
    picture = picture_of(bounds=Rect(0, 0, 2000, 200), layers=layers)
    picture.show(frame_of(camera=Rect(900, 0, 200, 200)), 0)
    assert middle(pixels(picture, 0), 2)[0] == pytest.approx(200, abs=1)
    picture.show(frame_of(camera=Rect(960, 0, 200, 200)), 0)
    assert 100 < middle(pixels(picture, 0.1))[0] < 195
    settled = pixels(picture, 10)
    assert [middle(settled, 0)[0], middle(settled, 2)[0]] == pytest.approx([80, 140], abs=1)


def test_a_tag_off_screen_is_marked_at_the_nearest_edge():
    x, y = middle(shown(Tag(x=5000, y=100, seat=0), camera=BOUNDS), 1)
    assert x > 370 and y == pytest.approx(200, abs=12)


@pytest.mark.parametrize("place", [(100, 100), (0, 0), (200, 200)])
def test_sixteen_peoples_tags_in_one_spot_do_not_cover_each_other(place):
    def covered(*tags):
        picture = picture_of(seats=16, hud=True, kind="person")
        picture.show(frame_of(*tags), 0)
        green = pygame.mask.from_threshold(drawn(picture, size=(1280, 720)), GREEN, (1, 1, 1))
        return green.count()

    tags = [Tag(x=place[0], y=place[1], seat=seat) for seat in range(16)]
    badges = sum(
        pygame.mask.from_threshold(badge(seat, GREEN, 28).premul_alpha(), GREEN, (1, 1, 1)).count()
        for seat in range(16)
    )
    assert covered(*tags) == pytest.approx(badges, rel=0.02)


@pytest.mark.parametrize("part", [{"shapes": [Tag(x=100, y=100, seat=0)]}, {"cards": [Card(0)]}])
def test_a_player_looks_the_same_in_any_seat_and_unlike_one_with_another_badge(part):
    def seen(seat, number):
        player = PlayerInfo(0, seat, "Ann", "person", GREEN, number, "faces/fox", True)
        picture = Picture(Opening("", Stage(bounds=BOUNDS), [player] * 2))
        seated = {name: [replace(each, seat=seat) for each in things] for name, things in part.items()}
        picture.show(frame_of(*seated.get("shapes", ()), cards=seated.get("cards", ())), 0)
        return pixels(picture, size=(1280, 720))

    assert (seen(0, 7) == seen(1, 7)).all()
    assert (seen(0, 7) != seen(0, 8)).any()


@pytest.mark.parametrize("size", [(640, 720), (640, 360), (426, 360), (426, 240)])
@pytest.mark.parametrize("aspect", [1.25, 16 / 9, None])
def test_a_duel_in_a_part_of_a_720p_screen_has_readable_cards_and_most_of_the_room(size, aspect):
    layout = arrange(size, aspect, 2, 1)
    assert all(card.width >= 120 and card.height >= 28 for card in layout.cards)
    assert layout.field.width * layout.field.height > 0.7 * size[0] * size[1]


@given(
    st.integers(426, 3840), st.integers(240, 2160), st.floats(0.5, 4), st.integers(1, 16), st.integers(0, 3)
)
def test_cards_stay_on_screen_and_off_the_field_and_each_other(width, height, aspect, cards, gauges):
    layout = arrange((width, height), aspect, cards, gauges)
    places = [layout.field, layout.status, *layout.cards]
    assert len(layout.cards) == cards
    for place in places:
        assert pygame.Rect(0, 0, width, height).contains(place)
        assert len(place.collidelistall(places)) == 1


@pytest.mark.parametrize(
    "part",
    [
        {"status": "1:00"},
        {"banner": "Round 2"},
        {"countdown": 3},
        {"cues": [Cue(text="news")]},
        {"cards": [Card(0)]},
    ],
)
@pytest.mark.parametrize("hud", [False, True])
def test_each_part_of_the_hud_shows_only_with_the_hud(part, hud):
    picture = picture_of(hud=hud)
    picture.show(frame_of(**part), 0)
    assert pixels(picture, 1, (1024, 600)).any() == hud


def test_a_move_shows_in_the_first_drawing_after_its_scene_comes():
    picture = picture_of()
    picture.show(frame_of(Disc(x=50, y=50, radius=9, key=1)), 0)
    before = pixels(picture, 2)
    picture.show(frame_of(Disc(x=95, y=50, radius=9, key=1)), 2.017)
    assert (pixels(picture, 2.017) != before).any()


def test_cards_catch_up_with_the_scene_within_a_tenth_of_a_second():
    def scoring(*scores):
        picture = picture_of(hud=True, seats=400)
        for score in scores:
            picture.show(frame_of(cards=[Card(seat, score) for seat in range(400)]), 0)
            images = [pixels(picture, 0, (640, 360)) for _ in range(6)]
        return images[-1]

    assert (scoring("1", "2") == scoring("2")).all()
    assert (scoring("1") != scoring("2")).any()


PLACES = st.floats(-300, 500) | st.floats(-1e6, 1e6)
LENGTHS = st.floats(0, 300)
PAINTS = st.sampled_from([0, 77, RED, "#12345678", "#ffffff00"])
PLACED = {"x": PLACES, "y": PLACES, "key": st.sampled_from([None, 1]), "paint": PAINTS}
PLACED |= {"glow": LENGTHS, "trail": st.floats(0, 3)}
ANGLES, WORDS = st.floats(-9, 9), st.text(max_size=30)
SHAPES = st.one_of(
    st.builds(Sprite, art=st.just("bar"), size=LENGTHS, angle=ANGLES, opacity=st.floats(0, 1), **PLACED),
    st.builds(Disc, radius=LENGTHS, outline=LENGTHS, **PLACED),
    st.builds(Box, width=LENGTHS, height=LENGTHS, corner=LENGTHS, angle=ANGLES, **PLACED),
    st.builds(Text, text=WORDS, size=LENGTHS, **PLACED),
    st.builds(Tag, seat=st.sampled_from([None, 0, 399]), text=WORDS, **PLACED),
    st.builds(Path, points=st.lists(st.tuples(PLACES, PLACES)), width=LENGTHS, fill=st.none() | PAINTS),
    st.builds(Tiles, rows=st.lists(st.text("#.")), art=st.just({"#": "bar"})),
    st.builds(
        Swarm, key=st.just(0), darts=st.sampled_from([b"", darts((1, 2, 3))]), size=st.just(4), paint=PAINTS
    ),
)
GAUGES = st.builds(Gauge, WORDS, WORDS, st.none() | st.floats(-1, 2))
FRAMES = st.builds(
    lambda shapes, **rest: frame_of(*shapes, **rest),
    st.lists(SHAPES, max_size=8),
    cues=st.lists(
        st.builds(Cue, burst=st.sampled_from(Burst.__args__), size=LENGTHS, text=WORDS), max_size=2
    ),
    cards=st.lists(st.builds(Card, st.integers(0, 20), WORDS, st.lists(GAUGES, max_size=3)), max_size=3),
    camera=st.none() | st.builds(Rect, PLACES, PLACES, st.floats(100, 5000), st.floats(100, 5000)),
    status=WORDS,
    banner=WORDS,
)


@given(st.lists(FRAMES, min_size=1, max_size=3), st.integers(0, 500), st.integers(0, 400))
def test_any_scene_fills_a_subsurface_and_touches_nothing_outside_it(frames, width, height):
    unpainted, whole = (1, 254, 3), pygame.Surface((520, 420))
    whole.fill(unpainted)
    picture = picture_of(hud=True, stars=True, minimap=True)
    for now, frame in enumerate(frames):
        picture.show(frame, now)
        picture.draw(whole.subsurface(10, 10, width, height), now + 0.2)
    painted = pygame.surfarray.array2d(whole) != whole.map_rgb(unpainted)
    assert painted.sum() == painted[10 : 10 + width, 10 : 10 + height].sum() == width * height
