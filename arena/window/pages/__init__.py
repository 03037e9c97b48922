"""One file a page. To add one, subclass `Page` and list it in `menu.py`."""
