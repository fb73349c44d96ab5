"""The page, and the HTTP interface that it uses."""
