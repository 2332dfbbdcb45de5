"""Rooms, their seats and the games that run in them."""
