"""Matches that span boards: which board plays in which match, whatever carries the messages."""
