"""Shares match records and players with the other daemons on the broker."""
