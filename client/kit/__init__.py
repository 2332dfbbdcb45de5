"""The kit for writing bots: strategies, and the arena in which they are measured."""
