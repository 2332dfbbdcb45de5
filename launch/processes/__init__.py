"""The child processes of a hall: the host's screen, the SSH server, and the bots' thinkers.

Drawing a terminal screen is slow, and the hall's event loop serves every table. So the hall's own
process (the parent) draws nothing, and starts children at a lower priority:

    screen.py   the host's screen, for `cardhall host`, `lesson` and `tournament`
    ssh.py      the SSH server and its guests' screens, if --ssh-port is given
    thinker.py  the searches of bots and hints, which thinker_pool.py shares among a few of these

A child has up to two connections to its parent:

- A screen plays through the hall's port, with the same protocol as any other client.
- A private control socket (messages.py) carries the rest: the child's settings and secrets, Ctrl-C,
  and why the child has stopped. When this socket closes, the child exits.

The parent starts a child with spawn.py, and starts it again if it dies. The child begins in
__main__.py, and its end of the control socket is connection.py.
"""
