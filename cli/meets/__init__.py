"""Lessons and tournaments from the command line: planning and running one, and its marks."""
