"""What a match looks like. Scenes have y down and clockwise angles, so both are negated here."""
