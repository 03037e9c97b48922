"""The contracts that every game keeps, and the pieces that they share. No I/O."""
