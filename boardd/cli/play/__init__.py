"""The commands that play and show games."""
