"""Reaching a hall and staying in it."""
