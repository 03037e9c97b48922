"""Results, ratings, tournaments and replays."""
