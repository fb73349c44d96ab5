"""What people have done over many games, made from the journal."""
