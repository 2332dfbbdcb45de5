"""The hall: the server, which holds every game and decides every move.

A move goes from `SocketLink` (transport/sockets.py) through its `Codec` and the `Dispatcher` to the
handler `act` (handlers/rooms.py), and on to the room's `Dealer` and its `Table`. At the end of the
`Scheduler`'s pass the `Committer` stores it, and only then does the `Outbox` send the new states.
"""
