"""The vocabulary that boards, games and clients share."""
