"""The full screen. Only tty/ knows prompt_toolkit."""
