"""What the commands that read the record need: its sources, dates and sheets."""
