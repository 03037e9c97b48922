"""Scripts for those who work on Arena."""
