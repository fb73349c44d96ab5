"""A WLED ring around a board."""
