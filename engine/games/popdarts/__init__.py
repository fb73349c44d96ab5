"""Popdarts: suction darts around a marker, where only the difference scores."""
