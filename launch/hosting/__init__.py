"""Halls that others can reach: `cardhall host`, `lesson`, `tournament`, `serve` and `manage`."""
