"""The configuration file, and the drivers that it sets up."""
