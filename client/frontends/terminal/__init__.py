"""The full-screen frontend. Only tty/ imports prompt_toolkit."""
