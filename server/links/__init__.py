"""A connection as the hall sees it: what it is sent, what it costs, and whose turn it is."""
