"""Making bots, seeing what they do, and debugging them."""
