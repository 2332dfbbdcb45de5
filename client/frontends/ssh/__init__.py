"""The SSH server: the full-screen client, for guests who have installed nothing."""
