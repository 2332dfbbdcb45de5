"""The pane of every game of the kit."""
