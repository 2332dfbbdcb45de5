"""The terminal itself: keys in, frames out. Only this folder knows prompt_toolkit."""
