"""Running a tournament on the host's tables."""
