"""The built-in games, one a module. Each is registered as a `boardd.games` entry point."""
