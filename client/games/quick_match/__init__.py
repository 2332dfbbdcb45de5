"""Quick Match in words and on the screen."""
