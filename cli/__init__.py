"""The commands and their flags. Each parses its arguments, calls one function, and prints."""
