"""Reading what a player types, and judging it."""
