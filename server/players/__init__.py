"""Who is in the hall, and who may come in."""
