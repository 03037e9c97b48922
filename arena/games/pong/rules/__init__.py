"""Pong's rules: `world` has the order of a step, and the other modules the things in it."""
