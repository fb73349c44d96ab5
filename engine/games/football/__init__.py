"""American football with darts, after Redzone Darts."""
