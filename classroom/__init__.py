"""A teacher's files: reading class lists and writing sheets. No sockets and no database."""
