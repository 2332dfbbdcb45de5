"""Flows: sequences of menus and questions, written once for both frontends."""
