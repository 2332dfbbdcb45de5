"""Quick Match on the full screen."""
