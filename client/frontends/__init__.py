"""The user interfaces: the full screen, plain mode, and SSH, which serves the full screen."""
