"""One game in a room: its table, its dealer, its time, and the moves that nobody makes by hand."""
