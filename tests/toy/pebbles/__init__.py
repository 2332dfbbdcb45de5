"""Pebbles, a third game that cardhall knows nothing of."""
