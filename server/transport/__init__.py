"""The network: sockets, the protocols on the hall's port, and announcing the hall."""
