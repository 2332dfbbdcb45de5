"""Each game in words and as data to be drawn. Nothing here knows a terminal or a hall."""
