"""Getting bytes in and out: sockets, frames and the hall's announcement."""
