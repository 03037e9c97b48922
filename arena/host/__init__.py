"""The host: worlds, clocks and sockets. It never imports pygame."""
