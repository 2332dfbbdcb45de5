"""A room on the full screen: waiting, at the table, and after a game."""
