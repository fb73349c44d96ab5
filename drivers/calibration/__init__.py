"""Learning the codes of a board from a person's taps."""
