"""What the commands do: hosting or joining a hall, playing on this computer, reading the record.

This is the only layer that uses both the server and the client.
"""
