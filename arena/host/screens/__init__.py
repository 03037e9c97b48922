"""The host's side of the link: windows and browsers."""
