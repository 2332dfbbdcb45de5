"""The processes that draw screens for a hall, so that the hall's own draws nothing.

Each plays at the hall as any client does. Beside that it has a line to its parent, which brings
its orders and its secrets, and whose end tells it that the hall has gone.
"""
