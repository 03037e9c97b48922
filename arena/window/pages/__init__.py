"""One file a screen. To add one, subclass `Screen` and list it in `menu.py`."""
