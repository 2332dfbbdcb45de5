"""What a player knows and can do, whichever frontend shows it."""
