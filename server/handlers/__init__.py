"""What each request does, and who may send it. routes.py is the table of them all."""
