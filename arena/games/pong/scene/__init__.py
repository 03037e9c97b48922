"""How Pong looks and sounds: the still `court`, the moving `play`, and the `cues` for events."""
