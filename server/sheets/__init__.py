"""Marks and history as .csv and .xlsx, for the command line and the host's page alike."""
