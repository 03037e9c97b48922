import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.bomber.bots.field import Field
from arena.games.bomber.bots.forecast import burning, burnt_by, chained_fires, flare_ups, threats_in
from arena.games.bomber.protocol import view
from arena.games.bomber.state import HEADINGS
from tests.games.bomber.helpers import Play, level_of
from tests.support.play import house_match


@pytest.mark.parametrize(("better", "worse"), [("hard", "medium"), ("medium", "easy")])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_skill_beats_the_one_below_from_either_seat(better, worse, seat):
    skills = [worse, better] if seat else [better, worse]
    assert [each.rank for each in house_match("bomber", *skills).play_out()] == ([2, 1] if seat else [1, 2])


@pytest.mark.parametrize("settings", [{}, {"reset_walk_on_tick": True}, {"dialect": "original"}])
def test_hard_digs_unhurt_whatever_the_settings(settings):
    match = house_match("bomber", "hard", level="solo", **settings)
    for _ in range(900):
        match.step()
        match.think()
    assert match.snapshot.bombers[0].lives == 3
    assert match.world.walkers[0].crates_broken > 10


@given(st.lists(st.tuples(st.sampled_from(list(HEADINGS)), st.booleans()), min_size=12, max_size=12))
def test_the_forecast_is_the_fire_that_comes(legs):
    level = level_of("  . ..", " # # #", "  0  .", " #.# #", "..   .", start={"bombs": 8, "lives": 9})
    script = {8 * n: f"move {way}" + ", drop" * drops for n, (way, drops) in enumerate(legs)}
    play = Play(level).run(92, script)
    seen, field = view(play.setup, play.now, 0), Field(play.now.rows)
    known = burning(seen, field) + flare_ups(seen, field)
    fires = chained_fires(field, threats_in(seen, field, seen.bombs), known)
    for ahead in range(1, 130):
        play.step([[]])
        real = {area for blast in play.now.blasts for area in blast.areas}
        foreseen = burnt_by(fire for fire in fires if fire.first <= ahead <= fire.last)
        assert all(field.area(area) & ~foreseen == 0 for area in real)
        assert real or not foreseen
