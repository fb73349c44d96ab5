"""Match records, the players in them, and what those players have done over many matches."""
