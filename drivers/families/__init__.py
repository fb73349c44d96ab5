"""One module for each family of boards, registered as a `boardd.drivers` entry point."""
