"""The broker that boardd runs as a child process when it is given no `url`."""
