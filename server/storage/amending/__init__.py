"""Changing what is already on record, when the host asks for it."""
