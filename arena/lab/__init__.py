"""Tools for bot authors: batches of matches, and what they prove."""
