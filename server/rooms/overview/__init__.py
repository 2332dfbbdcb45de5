"""What the lobby keeps track of across all its rooms."""
