"""The subcommands' arguments and help. Each imports its work when it runs: a Pi loads slowly."""
