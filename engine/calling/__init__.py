"""What the caller says, and when. Playing it is the daemon's job."""
