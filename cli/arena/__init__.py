"""What `cardhall arena` needs around its games: reports, results, saved games and debugging."""
