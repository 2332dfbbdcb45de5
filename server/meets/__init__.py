"""Lessons and tournaments: many ordinary tables, run as one."""
