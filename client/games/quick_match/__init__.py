"""Quick Match as its players are shown it."""
