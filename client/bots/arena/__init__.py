"""Playing many games between bots, to find out which is better. No hall is involved.

A `Schedule` says who sits where in each game. A `Contest` has a `WorkerPool` play it, and adds up
the `Standings`. In each worker process a `Referee` plays the games with `simulate_game`.
"""


class ArenaError(Exception):
    """The arena cannot go on. The message is for the user."""
