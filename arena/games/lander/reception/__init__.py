"""Connections, names and the course of a game on the wire."""
