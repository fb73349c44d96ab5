"""One board at run time: its driver, its games and its part of the journal."""
