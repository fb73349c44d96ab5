"""The referee tells darts being thrown from darts being pulled, which a board cannot."""
