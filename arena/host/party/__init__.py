"""Running a party."""
