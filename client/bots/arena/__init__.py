"""Playing many games between bots, to find out which is better."""
