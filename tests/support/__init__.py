"""What the tests play with: halls, clients, processes and terminals."""
