"""Pong's port: `client` is one bot's conversation, and `desk` finds it games."""
