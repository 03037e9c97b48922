from unittest.mock import Mock

import pytest

from arena.engine.palette import ALARM, WHITE
from arena.link.workshop import BotInfo
from arena.window.pages.workshop.figures import HEIGHT, draw_figures
from arena.window.ui import Box


@pytest.mark.parametrize(
    ("rate", "limit", "text", "colour"),
    [
        (10, 10, "10 a second", WHITE),
        (10.5, 10, "10.5 a second", ALARM),
        (1200, None, "1,200 a second", WHITE),
    ],
)
def test_a_rate_is_red_only_over_its_limit(rate, limit, text, colour):
    ui, bot = Mock(), BotInfo(id=1, game="pong", name="bot", state="playing", rate=rate, rate_limit=limit)
    draw_figures(ui, Box(0, 0, 600, HEIGHT), bot)
    shown, *_, shown_in = ui.name.call_args.args
    assert (shown, shown_in) == (text, colour)
