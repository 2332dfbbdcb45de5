"""What joins a hall to its screens: hosting, child processes, local play and the record."""
