"""One board's games: what each entry does to them, and the state that displays see."""
