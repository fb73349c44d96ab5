"""The commands that show, edit and export the records."""
