"""Guards the data folder against a bad card: finds damage, repairs it, and makes backups."""
