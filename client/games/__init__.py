"""Each game as text and as data to draw. Nothing here knows about a terminal or a hall."""
