"""What differs between the kinds of meet."""
