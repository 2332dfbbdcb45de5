"""What outlasts the process: running games, the record and the ratings."""
