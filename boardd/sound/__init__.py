"""Plays a board's calls on this machine's speaker."""
