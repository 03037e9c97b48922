"""Tournaments, leaderboards and replays."""
