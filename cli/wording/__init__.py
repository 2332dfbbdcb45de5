"""The command line in its reader's language: choosing that, and the help."""
