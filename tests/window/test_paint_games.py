import pygame
import pytest

from arena.engine.scene import Sprite, Tiles
from arena.games import NAMES
from arena.link import showing
from arena.window.paint import Picture
from arena.window.paint.sprites import ART
from tests.support.play import house_match


@pytest.mark.parametrize("game", NAMES)
def test_a_match_moves_on_screen_at_any_size_and_its_art_exists(game):
    match = house_match(game, "medium", "medium")
    opening = showing.opening("", match)
    picture, images = Picture(opening), set()
    shapes = [shape for layer in opening.stage.layers for shape in layer.shapes]
    for size in [(1280, 720), (240, 135), (1280, 720)]:
        surface = pygame.Surface(size)
        for _ in range(40):
            match.step()
            match.think()
            frame = showing.frame("", match, match.events, 1 / 30, 0)
            picture.show(frame, match.ticks / 30)
            shapes += frame.scene.shapes
        picture.draw(surface, (match.ticks + 1) / 30)
        images.add(pygame.image.tobytes(surface, "RGB"))
    assert len(images) == 3
    names = {shape.art for shape in shapes if isinstance(shape, Sprite)}
    names.update(*(shape.art.values() for shape in shapes if isinstance(shape, Tiles)))
    assert [name for name in names if not (ART / f"{name}.svg").is_file()] == []
