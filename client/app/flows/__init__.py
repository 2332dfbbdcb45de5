"""The questions that lead to a table, written once for both frontends."""
