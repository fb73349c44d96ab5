"""The SQLite file that holds every entry and event, from which games are restored."""
