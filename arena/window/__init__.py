"""The desktop window: a client of the host that knows no game."""
