"""Five bot-contest worlds in one app."""

__version__ = "0.1.0"
