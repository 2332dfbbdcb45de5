"""Loading and running the bots that people write."""
