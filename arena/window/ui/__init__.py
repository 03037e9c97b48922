"""Widgets that a page draws afresh each frame, and that mouse, keyboard and gamepad all work."""

from arena.window.ui.layout import BODY, FOOTER, PAGE, Box, centred, columns, inset, rows, split_x, split_y
from arena.window.ui.widgets import Ui

__all__ = ["BODY", "FOOTER", "PAGE", "Box", "Ui", "centred", "columns", "inset", "rows", "split_x", "split_y"]
