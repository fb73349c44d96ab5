"""The families of boards, each registered as a `boardd.drivers` entry point."""
