"""The SSH door: the same client, for a guest who has installed nothing."""
