"""One board at run time: its driver, its table and its part of the journal."""
