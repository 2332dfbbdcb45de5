"""Working out a meet's marks from its games, alike for a running hall and for a stored file."""
