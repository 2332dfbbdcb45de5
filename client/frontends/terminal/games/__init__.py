"""How each game is drawn on the full screen."""
