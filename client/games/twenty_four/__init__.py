"""24 Points in words and on the screen."""
