"""GG Darts: the tightest group of six wins."""
