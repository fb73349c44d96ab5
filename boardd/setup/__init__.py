"""Setting boards up: what the owner's page and the command line share."""
