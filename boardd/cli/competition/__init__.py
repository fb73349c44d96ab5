"""`boardd competition`, which works through the running daemon."""
