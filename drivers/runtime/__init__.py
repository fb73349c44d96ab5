"""Keeping a driver running, and filtering what it reports."""
