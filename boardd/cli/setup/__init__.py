"""The commands that find, calibrate and record a board."""
