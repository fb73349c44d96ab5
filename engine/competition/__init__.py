"""Competitions: who plays whom, on which board, and how they stand."""
