"""Bots that the host runs itself."""
