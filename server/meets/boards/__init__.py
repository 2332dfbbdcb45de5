"""What the host, the projector and the members are shown of a meet."""
