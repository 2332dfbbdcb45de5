"""Any game of the kit, presented from the `table` that comes with its states."""
