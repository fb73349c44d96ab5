"""The menu that is worked from the board itself. It knows no game's rules."""
