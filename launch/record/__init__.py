"""The commands that read what a hall has stored: its games, ratings and marks."""
