"""The painter's rules, on scenes made for the purpose."""

import math
import struct
from itertools import combinations

import msgspec
import pytest

from arena.engine.scene import Box, Burst, Cue, Disc, Layer, Rect, Scene, Sprite, Stage, Swarm, Tag
from tests.web.tabs import address

BOUNDS = Rect(0, 0, 100, 100)
RED, BLACK = [255, 0, 0], [0, 0, 0]

GLIDE = """async ([bounds, first, second]) => {
  const glide = new (await import("/arena/web/paint/glide.js")).Glide(bounds);
  glide.towards([first], 0, 1);
  glide.towards([second], 1, 1);
  const [shape] = glide.at(1.5);
  return shape.darts ? [...shape.darts] : [shape.x, shape.y, shape.angle];
}"""
# On a canvas of 100 by 100 pixels, returns the colours at some places and whether it shakes.
PAINT = """async ([stage, scene, cues, places, seat]) => {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = "width: 100px; height: 100px";
  const field = document.body.appendChild(document.createElement("div"));
  field.style.cssText = "position: absolute; left: 0; top: 0; width: 100px; height: 100px";
  const painter = new (await import("/arena/web/paint/painter.js")).Painter(canvas, field);
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  performance.now = () => 1000;
  painter.open({ stage, players: [{ name: "A", colour: "#ff0000", badge: 0 }] });
  painter.follow(seat ?? undefined);
  painter.advance({ scene, cues, seconds: 1 });
  painter.draw();
  const context = canvas.getContext("2d");
  const colours = places.map((place) => [...context.getImageData(...place, 1, 1).data.slice(0, 3)]);
  return { colours, shakes: canvas.style.translate !== "" };
}"""

# Returns how many pixels are mostly blue at each of some times.
BURST = """async ([cue, times]) => {
  const { Brush } = await import("/arena/web/paint/brush.js");
  const { Art } = await import("/arena/web/paint/art.js");
  const bursts = new (await import("/arena/web/paint/bursts.js")).Bursts();
  bursts.add(cue, 0, false);
  return times.map((now) => {
    const context = new OffscreenCanvas(100, 100).getContext("2d");
    bursts.draw(new Brush(context, new Art(), [], { scale: 1, left: 0, top: 0 }), now);
    const { data } = context.getImageData(0, 0, 100, 100);
    return data.filter((blue, index) => index % 4 === 2 && blue > 2 * data[index - 2]).length;
  });
}"""

# Returns the words that tags write on a field of a size, each with its font's size and its place.
TAGS = """async ([tags, players, mySeat, width, height]) => {
  const { Brush } = await import("/arena/web/paint/brush.js");
  const context = new OffscreenCanvas(width, height).getContext("2d");
  const written = [];
  context.fillText = (text, x, y) => written.push([text, parseFloat(context.font.match(/[\\d.]+px/)), x, y]);
  const brush = new Brush(context, null, players, { scale: 1, left: 0, top: 0 });
  const field = { left: 0, top: 0, width, height };
  const labels = new (await import("/arena/web/paint/tags.js")).Tags();
  labels.draw(brush, tags, { field, rem: 15, now: 0, elapsed: 1, mySeat });
  return written;
}"""


@pytest.fixture(scope="module")
def run(shared_host, browser):
    page = browser.blank()
    page.route("**/empty", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto(address(shared_host, "/empty"))

    def run(script, *arguments, reduced_motion="no-preference"):
        page.emulate_media(reduced_motion=reduced_motion)
        return page.evaluate(script, msgspec.json.decode(msgspec.json.encode(arguments)))

    yield run
    assert browser.close() == []


def paint(
    run, places, shapes=(), layers=(), camera=None, cues=(), bounds=BOUNDS, close_up=0, seat=None, **options
):
    stage = Stage(bounds=bounds, sky=("#000000", "#000000"), layers=list(layers), close_up=close_up)
    scene = Scene(shapes=list(shapes), cards=[], camera=camera)
    return run(PAINT, stage, scene, cues, places, seat, **options)


def ship(x, angle=0.0, key=1):
    return Sprite(art="any", size=1, x=x, y=0, angle=angle, key=key)


def flock(*darts, size=1):
    return Swarm(key=1, darts=struct.pack(f"<{len(darts)}f", *darts), size=size, paint=0)


@pytest.mark.parametrize(
    ("first", "second", "halfway"),
    [
        pytest.param(ship(10), ship(20), [15, 0, 0], id="moves"),
        pytest.param(ship(0, 3), ship(0, -3), [0, 0, math.pi], id="turns the short way"),
        pytest.param(ship(99), ship(1), [1, 0, 0], id="wraps at once"),
        pytest.param(ship(10, key=None), ship(20, key=None), [20, 0, 0], id="needs a key"),
        pytest.param(flock(10, 0, 0, 99, 0, 0), flock(20, 2, 1, 1, 0, 0), [15, 1, 0.5, 1, 0, 0], id="darts"),
        pytest.param(flock(10, 0, 0), flock(20, 0, 0, 5, 5, 0), [20, 0, 0, 5, 5, 0], id="more darts"),
    ],
)
def test_a_shape_glides_between_frames(run, first, second, halfway):
    assert run(GLIDE, BOUNDS, first, second) == pytest.approx(halfway)


def test_a_ring_straddles_its_radius_in_its_seats_colour(run):
    ring = Disc(x=50, y=50, radius=30, outline=10, paint=0)
    assert paint(run, [(72, 50), (77, 50), (83, 50), (87, 50)], [ring])["colours"] == [BLACK, RED, RED, BLACK]


def test_nothing_shows_beyond_a_stage_without_a_camera(run):
    flood = Box(x=50, y=25, width=500, height=500, paint=0)
    assert paint(run, [(50, 20), (50, 30)], [flood], bounds=Rect(0, 0, 100, 50))["colours"] == [BLACK, RED]


def test_a_far_layer_follows_part_of_the_cameras_travel_from_the_middle(run):
    far = Layer([Box(x=600, y=50, width=4, height=100, paint=0)], depth=0.5)
    seen = paint(run, [(50, 50), (60, 50)], [], [far], Rect(650, 0, 100, 100), bounds=Rect(0, 0, 1000, 100))
    assert seen["colours"] == [RED, BLACK]


@pytest.mark.parametrize("crowd", [1, 10_000])
def test_a_dart_shows_at_its_place_however_many_there_are(run, crowd):
    darts = flock(20, 80, 0, *[70, 30, 0] * crowd, size=20)
    dart, sky = paint(run, [(20, 80), (20, 20)], [darts])["colours"]
    assert (dart[0], sky[0]) == (pytest.approx(255, abs=20), pytest.approx(0, abs=60))


@pytest.mark.parametrize(("preference", "shakes"), [("no-preference", True), ("reduce", False)])
def test_the_screen_shakes_unless_motion_is_reduced(run, preference, shakes):
    assert paint(run, [], cues=[Cue(shake=1)], reduced_motion=preference)["shakes"] is shakes


@pytest.mark.parametrize("burst", Burst.__args__)
def test_a_burst_shows_in_its_cues_colour_and_ends(run, burst):
    cue = Cue(burst=burst, size=30, x=50, y=50, paint="#0000ff")
    early, late = run(BURST, cue, [0.15, 2])
    assert early > 0 == late


@pytest.mark.parametrize("camera", [None, Rect(0, 0, 1000, 1000)], ids=["still", "roaming"])
@pytest.mark.parametrize(("close_up", "seat", "close"), [(20, 0, True), (0, 0, False), (20, None, False)])
def test_a_seated_viewers_camera_keeps_close_to_their_own_piece(run, camera, close_up, seat, close):
    shapes = [Disc(x=700, y=305, radius=4, paint=0), Tag(x=700, y=300, seat=0)]
    options = {"bounds": Rect(0, 0, 1000, 1000), "camera": camera, "close_up": close_up, "seat": seat}
    colours = paint(run, [(33, 75), (67, 75), (75, 75)], shapes, **options)["colours"]
    assert colours == ([RED, RED, BLACK] if close else [BLACK] * 3)


@pytest.mark.parametrize("size", [(390, 300), (1280, 720)])
def test_sixteen_tags_in_one_spot_stand_apart_with_their_badges_and_ones_own_says_you(run, size):
    players = [{"name": "Ann", "kind": "person", "colour": "#ff0000", "badge": 20 + n} for n in range(16)]
    written = run(TAGS, [Tag(x=200, y=150, seat=seat) for seat in range(16)], players, 3, *size)
    assert [text for text, *_ in written[:2]] == ["24", "You"]
    assert sorted(text for text, *_ in written) == [*map(str, range(21, 37)), "You"]
    assert min(font for _, font, *_ in written) >= 12
    assert min(math.dist(one[2:], other[2:]) for one, other in combinations(written, 2)) >= 20
