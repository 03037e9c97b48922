"""The party: one page, with a view for each of its stages."""

from arena.window.pages.party.page import PartyPage

__all__ = ["PartyPage"]
