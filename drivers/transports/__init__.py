"""Ways of reaching a board. None of them knows a board family."""
