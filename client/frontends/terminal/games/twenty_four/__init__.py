"""24 Points on the full screen."""
