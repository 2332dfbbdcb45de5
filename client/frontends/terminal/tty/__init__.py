"""The terminal itself: reading keys and writing frames. Only this folder uses prompt_toolkit."""
