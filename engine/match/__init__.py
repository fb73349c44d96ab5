"""A match is a list of moves, which play, undo and repairs all change in the same way."""
