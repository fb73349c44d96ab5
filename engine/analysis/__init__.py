"""What can be worked out about players: figures, ratings, handicaps, aims and bots."""
