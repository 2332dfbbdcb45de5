"""Players without a screen: at a hall, and in the arena."""
