"""24 Points as its players are shown it."""
