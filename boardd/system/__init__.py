"""What the daemon needs of the operating system: files, processes and systemd."""
