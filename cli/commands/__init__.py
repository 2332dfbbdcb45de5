"""Each command's flags and help. What does its work is imported only when it runs."""
