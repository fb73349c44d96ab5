"""Arithmetic that several games share."""
