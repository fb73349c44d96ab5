"""Competitions at run time: the daemon that keeps one, and the boards that play its matches."""
